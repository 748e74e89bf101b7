#include "ui/cameras/frame_overlay.h"

#include "render/scene/shots.h"
#include "ui/theme.h"
#include "ui/viewport/shot_view.h"

namespace lampwright {
namespace {

void dimBetween(Overlay& overlay, const dvec2& from, const dvec2& to)
{
    Path corners;
    for (const dvec2& pixel : {from, dvec2(to.x, from.y), to, dvec2(from.x, to.y)})
        corners.push_back(overlay.projection().rayThrough(pixel).at(1));
    overlay.fill(corners, faded(theme::well, 0.72));
}

void drawFrameGuides(Overlay& overlay, const dvec2& low, const dvec2& high)
{
    const Stroke stroke{faded(theme::text, 0.3), 1, false};
    for (const double third : {1.0 / 3, 2.0 / 3}) {
        const dvec2 at = floor(mix(low, high, third)) + 0.5;
        overlay.stroke(std::vector<dvec2>{{at.x, low.y}, {at.x, high.y}}, stroke);
        overlay.stroke(std::vector<dvec2>{{low.x, at.y}, {high.x, at.y}}, stroke);
    }
    const dvec2 centre = (low + high) / 2.0;
    for (const dvec2& arm : {dvec2(7, 0), dvec2(0, 7)})
        overlay.stroke(std::vector{centre - arm, centre + arm}, {faded(theme::text, 0.6), 1, false});
}

} // namespace

void drawShotFrame(Overlay& overlay, const NamedCamera& camera, bool withGuides, bool isSteered)
{
    const dvec2 size = overlay.projection().size;
    const dvec2 low = round((size - frameSizeIn(camera, size)) / 2.0);
    const dvec2 high = size - low;
    dimBetween(overlay, {0, 0}, {size.x, low.y});
    dimBetween(overlay, {0, high.y}, size);
    dimBetween(overlay, {0, low.y}, {low.x, high.y});
    dimBetween(overlay, {high.x, low.y}, {size.x, high.y});
    if (withGuides)
        drawFrameGuides(overlay, low, high);
    const dvec2 from = low - 0.5;
    const dvec2 to = high + 0.5;
    overlay.stroke(std::vector<dvec2>{from, {to.x, from.y}, to, {from.x, to.y}, from},
                   isSteered ? Stroke{theme::accent, 2, false} : Stroke{faded(theme::text, 0.6), 1, false});
    const QString focus = focusText(camera);
    overlay.label({size.x / 2, high.y + 8}, settingsText(camera) + (focus.isEmpty() ? "" : "  ·  ") + focus,
                  theme::text, Qt::AlignHCenter | Qt::AlignTop);
}

} // namespace lampwright
