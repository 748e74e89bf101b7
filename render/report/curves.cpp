#include "render/report/curves.h"

#include "render/formats/profiles/profile.h"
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

QString bodyText(const Light& light)
{
    const dvec2 size = sizeOf(light);
    return match(
        emitterOf(light).body, [](const body::Distant&) { return QString(); },
        [](const body::Sphere&) { return QString(); }, [&](const body::Rectangle&) { return sizeFigure(size); },
        [&](const body::Disc&) {
            return "disc " + (size.x == size.y ? "Ø " + quantity(size.x, "m") : sizeFigure(size));
        },
        [&](const body::Tube&) { return "tube " + quantity(size.x, "m") + ", Ø " + quantity(1000 * size.y, "mm"); });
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
    caption.paragraph(count + joinedNames(kind.names.mid(0, 40)), noteStyle, 2);
}

} // namespace

Photometry photometryOf(const Light& light)
{
    if (traitsOf(light).hasProfile) {
        Photometry scaled = *light.profile.photometry;
        for (double& candela : scaled.candela)
            candela *= scaled.flux > 0 ? lumensOf(light) / scaled.flux : 0;
        return scaled;
    }
    Light open = light;
    open.gobo = {};
    const Emitter emitter = emitterOf(open);
    const double strength = traitsOf(light).hasSize ? lumensOf(light) : candelaOf(light);
    const double reach = 0.9999 * emitter.widestAngle(); // Just within a hard edge.
    constexpr int steps = 120;
    Photometry table{.planes = {0, 90, 180, 270, 360}};
    for (int i = 0; i <= steps; ++i)
        table.gammas.push_back(glm::degrees(emitter.widestAngle()) * i / steps);
    for (const double plane : table.planes) {
        const dvec2 outwards(std::cos(glm::radians(plane)), std::sin(glm::radians(plane)));
        for (const double degrees : table.gammas) {
            const double gamma = std::min(glm::radians(degrees), reach);
            table.candela.push_back(strength * emitter.intensity(dvec3(std::sin(gamma) * outwards, std::cos(gamma))).x);
        }
    }
    return table;
}

bool hasCurve(const Light& light)
{
    return traitsOf(light).hasProfile ? light.profile.photometry != nullptr
                                      : !isDaylight(light) && !emitterOf(light).isParallel();
}

Curves curvesOf(const std::vector<Light>& lights)
{
    Curves curves;
    std::map<std::tuple<QString, const Photometry*, double, double, double>, size_t> places;
    // One variant of a file may have been read more than once.
    std::map<std::pair<QByteArray, QString>, const Photometry*> profiles;
    for (const Light& light : lights) {
        QString& code = curves.codes.emplace_back();
        if (!hasCurve(light))
            continue;
        const LightTraits traits = traitsOf(light);
        const Photometry* profile = traits.hasProfile ? light.profile.photometry.get() : nullptr;
        if (profile && light.profile.bytes)
            profile = profiles.try_emplace({*light.profile.bytes, light.profile.variant}, profile).first->second;
        const std::tuple shape(kindName(light), profile, emitterOf(light).widestAngle(),
                               traits.hasCone ? light.softness : 0, traits.hasCone ? light.exponent : 0);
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
    const LightTraits traits = traitsOf(light);
    if (traits.hasCone)
        return quantity(2 * light.cone, "° beam") + (light.gobo.isSet() ? ", gobo" : "");
    if (traits.isResizable())
        return bodyText(light) +
               (traits.hasSpread && light.spread < 90 ? ", " + quantity(2 * light.spread, "° beam") : "");
    if (isPlacedSun(light)) {
        const int minutes = qRound(60 * light.hour);
        return (isSky(light) ? skyNameOf(light) + ", " : "") + light.date +
               QString::asprintf(" %02d:%02d", minutes / 60, minutes % 60) +
               (isBelowHorizon(light) ? ", below the horizon" : "");
    }
    if (!traits.hasProfile)
        return isSky(light) ? skyNameOf(light) : QString();
    const Photometry* photometry = light.profile.photometry.get();
    return photometry && !photometry->product.isEmpty()
               ? photometry->product
               : ProfilePath{QFileInfo(light.profile.path).fileName(), light.profile.variant}.written();
}

QString descriptionOf(const Light& light)
{
    const QString detail = detailOf(light);
    return capitalised(typeName(light)) + (detail.isEmpty() ? "" : ", " + isolated(detail));
}

Pages curvePages(const std::vector<Curves::Kind>& all)
{
    const ivec2 cards = all.size() <= 2 ? ivec2(2, 1) : ivec2(3, 2);
    const size_t cardsOnPage = cards.x * cards.y;
    Pages pages;
    for (std::span rest(all); !rest.empty(); rest = rest.subspan(std::min(rest.size(), cardsOnPage))) {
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
