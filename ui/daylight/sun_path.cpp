#include "ui/daylight/sun_path.h"

#include "render/scene/bearing.h"
#include "render/scene/sun.h"
#include "ui/theme.h"
#include "ui/viewport/overlay/overlay.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

namespace lampwright {
namespace {

/// The sky as a dome through the sun's symbol.
class SkyDome {
public:
    SkyDome(Overlay& overlay, const LightFocus& focus) : m_overlay(overlay), m_focus(focus) {}

    void drawCompass(double north);
    /// The part of the day's path that is above the horizon.
    void drawPath(const Light& sun, const Stroke& stroke) const;
    void drawHours(const Light& sun);

private:
    dvec3 at(const dvec3& towards) const { return m_focus.target + m_focus.distance * towards; }
    /// Unless it would cover an earlier one.
    void label(const dvec2& pixel, const QString& text, const QColor& color);

    Overlay& m_overlay;
    LightFocus m_focus;
    std::vector<dvec2> m_labels;
};

void SkyDome::label(const dvec2& pixel, const QString& text, const QColor& color)
{
    constexpr double leastGap = 28;
    if (std::ranges::any_of(m_labels, [&](const dvec2& other) { return distance(other, pixel) < leastGap; }))
        return;
    m_labels.push_back(pixel);
    m_overlay.label(pixel, text, color);
}

void SkyDome::drawCompass(double north)
{
    const Stroke faint{faded(theme::text, 0.45), 1};
    const double radius = m_focus.distance;
    m_overlay.stroke(arcPath(m_focus.target, {radius, 0, 0}, {0, 0, radius}), faint);
    for (int tick = 0; tick < 24; ++tick) {
        const dvec3 way = vectorOf({north + 15 * tick, 0});
        const bool isCardinal = tick % 6 == 0;
        m_overlay.stroke(Path{at(way * (isCardinal ? 0.9 : 0.97)), at(way)}, faint);
        if (const std::optional<dvec2> pixel = m_overlay.projection().pixelOf(at(1.1 * way)); pixel && isCardinal)
            label(*pixel, QString("NESW").at(tick / 6), tick == 0 ? theme::warning : theme::text);
    }
}

void SkyDome::drawPath(const Light& sun, const Stroke& stroke) const
{
    constexpr int steps = 96;
    const double midnight = sunHoursOf(sun).noon - 12;
    Path path;
    dvec3 last = towardsSun(sun, midnight);
    for (int step = 0; step <= steps; ++step) {
        const dvec3 next = towardsSun(sun, midnight + 24.0 * step / steps);
        if ((last.y > 0) != (next.y > 0))
            path.push_back(at(mix(last, next, last.y / (last.y - next.y))));
        if (next.y > 0)
            path.push_back(at(next));
        last = next;
    }
    m_overlay.stroke(path, stroke);
}

void SkyDome::drawHours(const Light& sun)
{
    for (int hour = 0; hour < 24; ++hour) {
        const dvec3 towards = towardsSun(sun, hour);
        const std::optional<dvec2> pixel = m_overlay.projection().pixelOf(at(towards));
        if (towards.y <= 0 || !pixel)
            continue;
        m_overlay.disc(*pixel, 2.5, theme::accent);
        label(*pixel + dvec2(0, 17), QString::number(hour), theme::text);
    }
}

void drawSunPath(Overlay& overlay, const Viewport& viewport, const std::vector<Id>& selection)
{
    // As it is drawn, so that the path follows cues that are playing.
    const Light* sun = selection.empty() ? nullptr : findById(viewport.request().scene.lights, selection.back());
    if (!sun || !isPlacedSun(*sun))
        return;
    ToolContext context = viewport.toolContext();
    context.camera = viewport.frame().camera;
    SkyDome dome(overlay, context.focusOf(*sun));
    dome.drawCompass(sun->north);
    for (const char* solstice : {"-06-21", "-12-21"}) {
        Light extreme = *sun;
        extreme.date = sun->date.left(4) + solstice;
        dome.drawPath(extreme, {faded(theme::accent, 0.35), 1});
    }
    dome.drawPath(*sun, {theme::accent, 1.75});
    dome.drawHours(*sun);
}

} // namespace

void installSunPath(Workbench& workbench)
{
    QObject::connect(&workbench.viewport(), &Viewport::aboutToPaint, &workbench.viewport(),
                     [&workbench](Overlay& overlay) {
                         drawSunPath(overlay, workbench.viewport(), workbench.document().selection());
                     });
}

} // namespace lampwright
