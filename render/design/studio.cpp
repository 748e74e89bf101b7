#include "render/design/studio.h"

#include "render/design/surface_finder.h"
#include "render/lights/emitter.h"
#include "render/scene/color.h"
#include "render/scene/item_kinds.h"
#include "render/scene/names.h"
#include "render/scene/rounding.h"
#include "render/scene/subject.h"

namespace lampwright {
namespace {

constexpr double placeStep = 0.01; // Metres.

double luxFacing(const Light& light, const dvec3& point)
{
    if (isDaylight(light) || light.position == point)
        return 0;
    const vec3 toLight(light.position - point);
    return luminance(weightOf(light) * dvec3(emitterOf(light).illuminance(toLight, normalize(toLight))));
}

/// Where the key stands, and how far round that is from the camera.
struct KeySide {
    explicit KeySide(const Sitting& sitting)
        : view(standOf(sitting.eye, sitting.subject).angle),
          key(sitting.key ? standOf(sitting.key->position, sitting.subject) : Stand{view - 45, 30, 1.5}),
          turn(std::remainder(key.angle - view, 360))
    {
    }

    double sign() const { return turn > 0 ? 1 : -1; }

    double view;
    Stand key;
    double turn;
};

Material boardMaterial(BoardKind kind)
{
    switch (kind) {
    case BoardKind::WhiteReflector:
        return {.color = dvec3(0.85), .roughness = 1, .specular = 0};
    case BoardKind::SilverReflector:
        return {.color = dvec3(0.85), .roughness = 0.5, .metallic = 1};
    case BoardKind::GoldReflector:
        return {.color = {0.9, 0.66, 0.3}, .roughness = 0.5, .metallic = 1};
    case BoardKind::Flag:
        return {.color = dvec3(0.02), .roughness = 1, .specular = 0};
    case BoardKind::Scrim: // It passes half, which is one stop.
        return {.color = dvec3(0.85), .roughness = 1, .specular = 0, .diffuseTransmission = 0.5};
    }
    return {};
}

/// Just outside the object that the subject is on or in.
dvec3 clearOfSubject(const SurfaceFinder& object, const dvec3& subject, const dvec3& outwards)
{
    constexpr double gap = 0.03;
    const double far = 2 * object.bounds().radius() + gap;
    const std::optional<Pick> skin = object.meet({subject + far * outwards, -outwards});
    const double depth = skin ? std::max(dot(skin->position - subject, outwards), 0.0) : 0;
    return roundedToStep(subject + (depth + gap) * outwards, placeStep / 10);
}

} // namespace

Sitting sittingOf(const Scene& scene, const std::vector<Id>& selection, const dvec3& elsewhere)
{
    Sitting sitting{.subject = elsewhere, .eye = scene.camera.position};
    Scene selected = extractItems(scene, selection);
    std::erase_if(selected.lights, isDaylight);
    std::erase_if(selected.objects, [](const Object& object) { return object.board != Board::None; });
    const auto lockLike = [&](const std::vector<Light>& lights) {
        const auto locked =
            std::ranges::find_if(lights, [](const Light& light) { return subjectOf(light).has_value(); });
        if (locked != lights.end())
            std::tie(sitting.subject, sitting.object) = std::pair(*locked->subject, locked->follows);
    };
    lockLike(scene.lights);
    const bool isKnown = selected.objects.size() == 1 && selected.objects[0].name == sitting.object;
    if (const Box box = boundsOf(partsOf(selected.objects)); !box.isEmpty() && !isKnown) {
        sitting.subject = withoutNoise(box.centre());
        sitting.object = selected.objects.size() == 1 ? selected.objects[0].name : QString();
    }
    lockLike(selected.lights);

    double most = 0;
    for (const Light& light : scene.lights)
        if (const double lux = luxFacing(light, sitting.subject); lux > most)
            std::tie(most, sitting.key) = std::pair(lux, light);
    if (!selected.lights.empty())
        sitting.key = selected.lights.back();
    return sitting;
}

Object newBoard(BoardKind kind, const Sitting& sitting)
{
    static const QStringList names{"White reflector", "Silver reflector", "Gold reflector", "Flag", "Scrim"};
    const KeySide side(sitting);
    Object board;
    board.name = names[static_cast<int>(kind)];
    board.shape = Shape::Plane;
    board.material = boardMaterial(kind);
    Stand stand{side.view - side.sign() * 70, -5, 0.8};
    if (kind == BoardKind::Flag) {
        board.board = Board::Flag;
        board.size = {0.6, 1, 0.9};
        stand = {side.key.angle + side.sign() * 50, side.key.elevation / 2, std::max(0.7 * side.key.distance, 0.7)};
    } else if (kind == BoardKind::Scrim) {
        board.board = Board::Scrim;
        board.size = {1.2, 1, 1.2};
        stand = {side.key.angle, side.key.elevation, 0.6 * side.key.distance};
    } else {
        board.board = Board::Reflector;
        board.size = {0.8, 1, 1};
        if (kind != BoardKind::WhiteReflector && sitting.key)
            board.catches = sitting.key->name;
    }
    board.position = roundedToStep(positionAt(stand, sitting.subject), placeStep);
    lockOn(board, sitting.subject, sitting.object);
    if (const dvec3 way = sitting.subject - board.position; way != dvec3(0))
        setFacing(board, aimOf(way, acrossAtRoll(way, 0)));
    faceSubject(board, sitting.key ? std::vector{*sitting.key} : std::vector<Light>());
    return board;
}

std::vector<Meter> newRatioMeters(const Scene& scene, const Sitting& sitting)
{
    const KeySide side(sitting);
    const auto found = std::ranges::find(scene.objects, sitting.object, &Item::name);
    const SurfaceFinder object = found == scene.objects.end() ? SurfaceFinder() : SurfaceFinder({*found});
    UniqueNames names(namesOf(scene.meters));
    const auto meterFacing = [&](const QString& name, double angle, double elevation) {
        Meter meter;
        meter.name = names.take(name);
        meter.direction = roundedToStep(positionAt({angle, elevation, 1}, dvec3(0)), 1e-4);
        meter.position = clearOfSubject(object, sitting.subject, normalize(meter.direction));
        return meter;
    };
    std::vector meters{meterFacing("Lit side", side.key.angle, side.key.elevation),
                       meterFacing("Shadow side", side.view - side.sign() * 60, 0)};
    meters[0].against = meters[1].name;
    return meters;
}

std::vector<dvec3> outlineOf(const Object& board)
{
    const dmat4 transform = transformOf(board);
    std::vector<dvec3> corners;
    corners.reserve(5);
    for (const dvec2& corner : {dvec2(-1, -1), dvec2(1, -1), dvec2(1, 1), dvec2(-1, 1), dvec2(-1, -1)})
        corners.emplace_back(transform * dvec4(corner.x * board.size.x / 2, 0, corner.y * board.size.z / 2, 1));
    return corners;
}

} // namespace lampwright
