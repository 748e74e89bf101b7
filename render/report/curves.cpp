#include "render/report/curves.h"

#include "render/lights/emitter.h"
#include "render/lights/traits.h"
#include "render/report/numbers.h"
#include "render/report/polar_diagram.h"
#include "render/scene/words.h"

#include <QFileInfo>

#include <map>
#include <span>

namespace lampwright {
namespace {

constexpr size_t mostCurves = 120;

/// Before dimmer, colour and gobo, in the plane square to `across`.
double candelaOf(Light light, double gamma)
{
    light.gobo = {};
    const double inside = gamma * (1 - 1e-4); // A hard edge is drawn at its full height.
    const vec3 local(0, std::sin(inside), std::cos(inside));
    return emitterOf(light).intensity(local).g * (traitsOf(light).hasSize ? lumensOf(light) : light.intensity);
}

Photometry photometryOf(const Light& light)
{
    if (light.type == LightType::Luminaire) {
        Photometry scaled = *light.profile.photometry;
        for (double& candela : scaled.candela)
            candela *= scaled.flux > 0 ? lumensOf(light) / scaled.flux : 0;
        return scaled;
    }
    constexpr int steps = 120;
    const double reach = emitterOf(light).widestAngle();
    Photometry table{.planes = {0, 360}};
    for (int i = 0; i <= steps; ++i)
        table.gammas.push_back(glm::degrees(reach) * i / steps);
    for (size_t plane = 0; plane < table.planes.size(); ++plane)
        for (const double gamma : table.gammas)
            table.candela.push_back(candelaOf(light, glm::radians(gamma)));
    return table;
}

bool hasCurve(const Light& light)
{
    return light.type == LightType::Luminaire ? light.profile.photometry != nullptr : !emitterOf(light).isParallel();
}

void drawCurveCard(QPainter& painter, const QRectF& area, const Curves::Kind& kind)
{
    const Light& light = kind.first;
    const Photometry photometry = photometryOf(light);
    TextStyle codeStyle = strongStyle;
    codeStyle.color = ink::accent;
    drawLine(painter, area.topLeft() + QPointF(0, strongStyle.lineHeight() / 2), kind.code, codeStyle);
    Flow{painter, area.adjusted(codeStyle.widthOf(kind.code) + 2 * mm, 0, 0, 0)}.paragraph(descriptionOf(light),
                                                                                           strongStyle, 1);
    constexpr double captionRoom = 17 * mm;
    painter.setFont(TextStyle{6.5}.font());
    drawPolarDiagram(painter, area.adjusted(0, 6 * mm, 0, -captionRoom), polarCurvesOf(photometry));

    QStringList figures{quantity(lumensOf(light), "lm"), "peak " + quantity(photometry.peak(), "cd")};
    if (const double watts = wattsOf(light).value_or(0); watts > 0)
        figures << quantity(watts, "W") << quantity(std::round(lumensOf(light) / watts), "lm/W");
    Flow caption{painter, area.adjusted(0, area.height() - captionRoom + mm, 0, 0)};
    caption.paragraph(figures.join("  ·  "), {8}, 1);
    if (!photometry.maker.isEmpty())
        caption.paragraph(photometry.maker, {8}, 1);
    const QString count =
        kind.names.size() > 1
            ? QString(kind.isEven ? "%1 lights: " : "%1 lights, drawn for the first: ").arg(kind.names.size())
            : "";
    caption.paragraph(count + kind.names.mid(0, 40).join(", "), noteStyle, 2);
}

} // namespace

Curves curvesOf(const std::vector<Light>& lights)
{
    Curves curves;
    std::map<std::tuple<LightType, const Photometry*, double, double, double>, size_t> places;
    std::map<QByteArray, const Photometry*> profiles; // One file may have been read more than once.
    for (const Light& light : lights) {
        QString& code = curves.codes.emplace_back();
        if (!hasCurve(light))
            continue;
        const LightTraits traits = traitsOf(light);
        const Photometry* profile = traits.hasProfile ? light.profile.photometry.get() : nullptr;
        if (profile && light.profile.bytes)
            profile = profiles.try_emplace(*light.profile.bytes, profile).first->second;
        const std::tuple shape(light.type, profile, emitterOf(light).widestAngle(), traits.hasCone ? light.softness : 0,
                               traits.hasCone ? light.exponent : 0);
        if (!profile && curves.kinds.size() >= mostCurves && !places.contains(shape)) {
            ++curves.leftOut;
            continue;
        }
        const auto [place, isNew] = places.try_emplace(shape, curves.kinds.size());
        if (isNew)
            curves.kinds.push_back({QString("P%1").arg(place->second + 1), light});
        Curves::Kind& kind = curves.kinds[place->second];
        kind.names << light.name;
        kind.isEven = kind.isEven && light.intensity == kind.first.intensity && light.flux == kind.first.flux &&
                      light.watts == kind.first.watts && light.size == kind.first.size;
        code = kind.code;
    }
    return curves;
}

QString detailOf(const Light& light)
{
    if (light.type == LightType::Spot)
        return quantity(2 * light.cone, "° beam") + (light.gobo.isSet() ? ", gobo" : "");
    if (light.type == LightType::Area)
        return sizeFigure(sizeOf(light)) + (light.spread < 90 ? ", " + quantity(2 * light.spread, "° beam") : "");
    if (isPlacedSun(light)) {
        const int minutes = qRound(60 * light.hour);
        return light.date + QString::asprintf(" %02d:%02d", minutes / 60, minutes % 60) +
               (isBelowHorizon(light) ? ", below the horizon" : "");
    }
    if (light.type != LightType::Luminaire)
        return {};
    const Photometry* photometry = light.profile.photometry.get();
    return photometry && !photometry->product.isEmpty() ? photometry->product
                                                        : QFileInfo(light.profile.path).fileName();
}

QString descriptionOf(const Light& light)
{
    const QString detail = detailOf(light);
    return capitalised(typeName(light.type)) + (detail.isEmpty() ? "" : ", " + detail);
}

Pages curvePages(const Curves& curves)
{
    const ivec2 cards = curves.kinds.size() <= 2 ? ivec2(2, 1) : ivec2(3, 2);
    const size_t cardsOnPage = cards.x * cards.y;
    Pages pages;
    for (std::span rest(curves.kinds); !rest.empty(); rest = rest.subspan(std::min(rest.size(), cardsOnPage))) {
        const std::vector kinds(rest.begin(), rest.begin() + std::min(rest.size(), cardsOnPage));
        const auto draw = [kinds, cards](QPainter& painter, const QRectF& body) {
            const QSizeF gap(10 * mm, 3 * mm);
            const QSizeF pitch((body.width() + gap.width()) / cards.x, (body.height() + gap.height()) / cards.y);
            for (int i = 0; i < std::ssize(kinds); ++i) {
                const auto [row, column] = std::div(i, cards.x);
                const QPointF offset(column * pitch.width(), row * pitch.height());
                const QSizeF size = pitch - gap;
                drawCurveCard(painter, {body.topLeft() + offset, size.boundedTo({size.width(), 1.1 * size.width()})},
                              kinds[i]);
            }
        };
        pages.push_back({"Polar curves", pages.empty() ? "at full output" : "continued", draw});
    }
    return pages;
}

} // namespace lampwright
