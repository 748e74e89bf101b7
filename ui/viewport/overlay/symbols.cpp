#include "ui/viewport/overlay/symbols.h"

#include "render/design/studio.h"
#include "render/lights/outline.h"
#include "render/lights/traits.h"
#include "render/scene/color.h"
#include "render/scene/photometry.h"
#include "render/scene/subject.h"
#include "ui/theme.h"

namespace lampwright {
namespace {

constexpr double symbolLength = 42; // Pixels.
constexpr size_t mostFullSymbols = 24;
constexpr size_t mostDetailedItems = 6; // A larger selection gets no beams.

constexpr std::array cornerAxes{1U, 2U, 4U}; // The bits of an index into Box::corners().

enum class Emphasis { None, Hovered, Selected };

QColor symbolColor(const Light& light)
{
    const dvec3 tint = tintOf(light);
    const double peak = largestOf(tint);
    if (!light.enabled || light.dimmer == 0 || peak == 0)
        return faded(theme::mutedText, 0.55);
    return screenColorOf(max(tint / peak, 0.03));
}

/// The rim, and the two lines from the tip that bound the cone as the camera sees it.
std::vector<Path> conePaths(const Projection& projection, const Light& spot, double reach)
{
    const Aim aim = aimOf(spot.direction, spot.across);
    const double angle = glm::radians(spot.cone);
    const dvec3 toEye = projection.orthographic ? -projection.aim.direction : projection.eye - spot.position;
    const dvec2 sideways(dot(toEye, aim.across), dot(toEye, aim.up));
    const double tangency = std::tan(angle) * dot(toEye, aim.direction) / length(sideways);
    const double bearing = std::atan2(sideways.y, sideways.x);
    // From within the cone, or straight behind it, it has no outline.
    const double turn = std::abs(tangency) < 1 ? std::acos(tangency) : pi / 2;
    std::vector<Path> paths{rimPath(spot.position, aim, spot.cone, reach)};
    for (const double around : {bearing - turn, bearing + turn}) {
        const dvec3 outwards = std::cos(around) * aim.across + std::sin(around) * aim.up;
        paths.push_back(
            {spot.position, spot.position + reach * (std::cos(angle) * aim.direction + std::sin(angle) * outwards)});
    }
    return paths;
}

std::vector<Path> bulbRays(const Projection& projection, const dvec3& centre, double inner, double outer)
{
    std::vector<Path> rays;
    for (int i = 0; i < 8; ++i) {
        const dvec3 way = std::cos(i * pi / 4) * projection.aim.across + std::sin(i * pi / 4) * projection.aim.up;
        rays.push_back({centre + inner * way, centre + outer * way});
    }
    return rays;
}

/// The polar curves of the planes C0-180 and C90-270, with the larger peak `reach` long.
std::vector<Path> distributionPaths(const Light& light, const Photometry& photometry, double reach)
{
    const Aim aim = aimOf(directionOf(light), light.across);
    std::vector<Path> curves;
    double peak = 0;
    for (const auto& [plane, outwards] : {std::pair(0, aim.across), std::pair(90, aim.up)}) {
        Path& curve = curves.emplace_back();
        for (int gamma = -180; gamma <= 180; gamma += 3) {
            const double candela = photometry.candelaAt(gamma < 0 ? plane + 180 : plane, std::abs(gamma));
            const double angle = glm::radians(static_cast<double>(gamma));
            const dvec3 point = candela * (std::cos(angle) * aim.direction + std::sin(angle) * outwards);
            peak = std::max(peak, candela);
            if (curve.empty() || curve.back() != point)
                curve.push_back(point);
        }
    }
    for (Path& curve : curves)
        for (dvec3& point : curve)
            point = light.position + point * (peak > 0 ? reach / peak : 0);
    return curves;
}

void drawSymbol(Overlay& overlay, const Symbol& symbol, const QColor& color, Emphasis emphasis)
{
    overlay.fill(symbol.face, faded(color, emphasis == Emphasis::None ? 0.1 : 0.18));
    const Stroke stroke = emphasis == Emphasis::Selected  ? Stroke{theme::accent, 1.5}
                          : emphasis == Emphasis::Hovered ? Stroke{color, 2.25}
                                                          : Stroke{color, 1.25};
    for (const Path& path : symbol.lines)
        overlay.stroke(path, stroke);
}

/// Where a selected light's light goes.
void drawBeam(Overlay& overlay, const ToolContext& context, const Light& light, const QColor& color)
{
    if (!traitsOf(light).hasAim) {
        if (light.radius > 6 * context.pixelSizeAt(light.position))
            overlay.stroke(outlineOf(emitterOf(light), context.towardsEye(light.position)), {faded(color, 0.5), 1});
        return;
    }
    const LightFocus focus = context.focusOf(light);
    overlay.dashes(context.placeOf(light), focus.target, {faded(color, 0.6), 1});
    if (traitsOf(light).hasCone)
        for (const Path& path : conePaths(context.projection, light, focus.distance))
            overlay.stroke(path, {faded(color, 0.4), 1});
}

void drawName(Overlay& overlay, const dvec3& place, const Item& item)
{
    if (const std::optional<dvec2> pixel = overlay.projection().pixelOf(place))
        overlay.label(*pixel + dvec2(-16, -14), item.name, theme::text, Qt::AlignRight | Qt::AlignBottom);
}

void drawLight(Overlay& overlay, const ToolContext& context, const Light& light, Emphasis emphasis, bool full)
{
    const dvec3 place = context.placeOf(light);
    const std::optional<dvec2> pixel = context.projection.pixelOf(place);
    const bool isNearView = context.projection.shows(place, 2 * symbolLength);
    if (!isNearView && !full)
        return;
    const LightTraits traits = traitsOf(light);
    const bool isBehindSurface = isNearView && emphasis == Emphasis::None && traits.hasPosition &&
                                 context.surfaces.between(context.projection.sightThrough(*pixel).origin, place);
    const QColor color = faded(symbolColor(light), isBehindSurface ? 0.5 : 1);
    const double pixelSize = context.pixelSizeAt(place);
    const bool isSelected = emphasis == Emphasis::Selected;
    const Stroke stroke{isSelected ? theme::accent : color, full ? 1.25 : 1};
    const dvec3 step = pixelSize * aimOf(directionOf(light)).direction;
    if (full)
        drawSymbol(overlay, symbolOf(context, light), color, emphasis);
    if (full && (!traits.hasPosition || traits.hasSpread))
        overlay.arrow(place, place + (traits.hasPosition ? 0.8 : 1.5) * symbolLength * step, stroke);
    else if (!full && !traits.shinesAllRound)
        overlay.stroke(Path{place, place + 9.0 * step}, stroke);

    if (!isNearView)
        return;
    const bool isBulb = !traits.hasCone && !traits.hasSize;
    const double radius = !full ? 2.5 : isBulb ? 5 : 3.5;
    if (light.enabled && !isBelowHorizon(light))
        overlay.disc(*pixel, radius, isSelected && !full ? theme::accent : color);
    else
        overlay.ring(*pixel, radius, stroke);
}

/// Brackets on the corners of its bounds, which mark it without caging it.
void drawBrackets(Overlay& overlay, const Object& object, Emphasis emphasis)
{
    const dmat4 transform = transformOf(object);
    std::array<dvec3, 8> corners = localBoundsOf(object).corners();
    for (dvec3& corner : corners)
        corner = transform * dvec4(corner, 1);
    // The pointer is nearly always over some floor or wall, whose far corners would only flicker.
    const Projection& projection = overlay.projection();
    const auto shows = [&](const dvec3& corner) { return projection.shows(corner); };
    const bool isWhole = std::ranges::all_of(corners, shows);
    if (emphasis == Emphasis::Hovered && !isWhole)
        return;
    const Stroke stroke =
        emphasis == Emphasis::Selected ? Stroke{theme::accent, 1.5} : Stroke{faded(theme::text, 0.55), 1};
    for (unsigned i = 0; i < corners.size(); ++i) {
        const dvec3 sight = projection.orthographic ? projection.aim.direction : corners[i] - projection.eye;
        const auto leadsNearer = [&](unsigned axis) { return dot(corners[i ^ axis] - corners[i], sight) < 0; };
        if (isWhole && std::ranges::all_of(cornerAxes, leadsNearer))
            continue; // The corner at the back.
        for (const unsigned axis : cornerAxes)
            overlay.stroke(Path{corners[i], mix(corners[i], corners[i ^ axis], 0.2)}, stroke);
    }
    if (isWhole)
        return;
    // Too large for the view, it may show no corner at all.
    for (unsigned i = 0; i < corners.size(); ++i)
        for (const unsigned axis : cornerAxes)
            if (i & axis)
                overlay.stroke(Path{corners[i], corners[i ^ axis]}, {faded(theme::accent, 0.45), 1});
}

void drawBoard(Overlay& overlay, const ToolContext& context, const Object& board, Emphasis emphasis)
{
    const Symbol symbol = symbolOf(context, board);
    if (symbol.lines.empty())
        return;
    const bool isGrey = board.board == Board::Flag || !board.material;
    const QColor color = emphasis == Emphasis::Selected ? theme::accent
                         : isGrey                       ? theme::mutedText
                                                        : screenColorOf(board.material->color);
    const bool isDiagram = context.projection.orthographic;
    overlay.stroke(symbol.lines.front(), {faded(color, isDiagram ? 1 : 0.6), isDiagram ? 2.5 : 1});
    if (subjectOf(board) && (isDiagram || emphasis == Emphasis::Selected))
        overlay.dashes(board.position, *board.subject, {faded(color, 0.5), 1});
    if (isDiagram || emphasis == Emphasis::Hovered)
        drawName(overlay, board.position, board);
}

} // namespace

Symbol symbolOf(const ToolContext& context, const Light& light)
{
    const dvec3 place = context.placeOf(light);
    const double pixelSize = context.pixelSizeAt(place);
    const LightTraits traits = traitsOf(light);
    Symbol symbol;
    if (traits.hasCone) {
        symbol.lines = conePaths(context.projection, light, symbolLength * pixelSize);
        symbol.face = symbol.lines.front();
    } else if (traits.hasSize) {
        if (traits.hasProfile && light.profile.photometry)
            symbol.lines = distributionPaths(light, *light.profile.photometry, 1.2 * symbolLength * pixelSize);
        symbol.face = outlineOf(emitterOf(light), context.towardsEye(place));
        symbol.lines.push_back(symbol.face);
    } else {
        symbol.lines = bulbRays(context.projection, place, 8 * pixelSize, 12.5 * pixelSize);
    }
    return symbol;
}

Symbol symbolOf(const ToolContext& context, const Meter& meter)
{
    const Aim aim = aimOf(meter.direction, meter.across);
    const double radius = 7 * context.pixelSizeAt(meter.position);
    return {{meter.size ? rectanglePath(meter.position, aim, *meter.size)
                        : arcPath(meter.position, radius * aim.across, radius * aim.up),
             {meter.position, meter.position + 2.5 * radius * aim.direction}}};
}

Symbol symbolOf(const ToolContext& context, const Object& object)
{
    const bool isPlane = object.shape == Shape::Plane && !object.model.isSet();
    const bool isMarked = object.enabled && isPlane && (object.board != Board::None || !object.visible);
    if (!isMarked || !((context.symbols && context.isOnStorey(object.position.y)) || context.isSelected(object.id)))
        return {};
    return {{outlineOf(object)}};
}

Path rimPath(const dvec3& tip, const Aim& aim, double halfAngle, double reach)
{
    const double radius = reach * std::sin(glm::radians(halfAngle));
    return arcPath(tip + reach * std::cos(glm::radians(halfAngle)) * aim.direction, radius * aim.across,
                   radius * aim.up);
}

bool hasFullSymbol(const ToolContext& context, const Light& light)
{
    return context.scene.lights.size() <= mostFullSymbols || !traitsOf(light).hasPosition ||
           (context.isSelected(light.id) && context.document.selection().size() <= mostFullSymbols);
}

bool isShown(const ToolContext& context, const Light& light)
{
    return (context.symbols && (!traitsOf(light).hasPosition || context.isOnStorey(light.position.y))) ||
           context.isSelected(light.id);
}

void drawSymbols(Overlay& overlay, const ToolContext& context, Id hovered)
{
    const bool isDetailed = context.document.selection().size() <= mostDetailedItems;
    const auto emphasisOf = [&](const Item& item) {
        return context.isSelected(item.id) ? Emphasis::Selected
               : item.id == hovered        ? Emphasis::Hovered
                                           : Emphasis::None;
    };

    for (const Object& object : context.scene.objects) {
        drawBoard(overlay, context, object, emphasisOf(object));
        if (const Emphasis emphasis = emphasisOf(object); emphasis != Emphasis::None)
            drawBrackets(overlay, object, emphasis);
    }
    for (const Meter& meter : context.scene.meters) {
        if (!context.isOnStorey(meter.position.y))
            continue;
        drawSymbol(overlay, symbolOf(context, meter), theme::meter, emphasisOf(meter));
        if (emphasisOf(meter) == Emphasis::Hovered)
            drawName(overlay, meter.position, meter);
    }
    for (const Light& light : context.scene.lights)
        if (isShown(context, light) && emphasisOf(light) == Emphasis::None)
            drawLight(overlay, context, light, Emphasis::None, hasFullSymbol(context, light));
    for (const Light& light : context.scene.lights) {
        const Emphasis emphasis = emphasisOf(light);
        const bool isSelected = emphasis == Emphasis::Selected;
        if (emphasis == Emphasis::None)
            continue;
        if (isSelected && isDetailed)
            drawBeam(overlay, context, light, symbolColor(light));
        drawLight(overlay, context, light, emphasis, hasFullSymbol(context, light) || light.id == hovered);
        if (!isSelected)
            drawName(overlay, context.placeOf(light), light);
    }
}

} // namespace lampwright
