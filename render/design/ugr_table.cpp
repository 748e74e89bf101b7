#include "render/design/ugr_table.h"

#include "render/lights/traits.h"
#include "render/scene/color.h"
#include "render/scene/polygon.h"
#include "render/trace/glare.h"

namespace lampwright {
namespace {

constexpr double heightAboveEye = 2; // m

/// The lumens that one luminaire sends along one direction.
struct Pencil {
    dvec3 direction;
    double flux;
};

std::vector<Pencil> pencilsOf(const WeightedEmitter& light)
{
    constexpr int rings = 180;
    constexpr int sectors = 72;
    const double ringWidth = light.emitter.widestAngle() / rings;
    std::vector<Pencil> pencils;
    for (int ring = 0; ring < rings; ++ring) {
        const double gamma = (ring + 0.5) * ringWidth;
        const double solidAngle = 4 * pi / sectors * std::sin(gamma) * std::sin(ringWidth / 2);
        for (int sector = 0; sector < sectors; ++sector) {
            const double turn = 2 * pi * (sector + 0.5) / sectors;
            const vec3 local(std::sin(gamma) * std::cos(turn), std::sin(gamma) * std::sin(turn), std::cos(gamma));
            pencils.push_back({dvec3(light.emitter.axes * local),
                               solidAngle * luminance(light.weight * dvec3(light.emitter.intensity(local)))});
        }
    }
    return pencils;
}

/// The lumens that the whole array puts straight on the ceiling, the walls and the plane of the eye.
dvec3 directFluxIn(const dvec2& room, const std::vector<Pencil>& pencils)
{
    const double count = room.x * room.y;
    dvec3 flux(0);
    for (const auto& [direction, lumens] : pencils) {
        if (direction.y >= 0) {
            flux.x += count * lumens;
            continue;
        }
        // For each H that a pencil runs sideways, one more row of luminaires sends it into the wall.
        const dvec2 rows = max(room - round(abs(onPlan(direction) / direction.y)), 0.0);
        flux += lumens * dvec3(0, count - rows.x * rows.y, rows.x * rows.y);
    }
    return flux;
}

/// The form factor between two equal rectangles that face each other 1 apart.
double facingFormFactor(const dvec2& size)
{
    const dvec2 slant = sqrt(1.0 + size * size);
    return 2 / (pi * size.x * size.y) *
           (std::log(slant.x * slant.y / std::sqrt(1 + dot(size, size))) +
            size.x * slant.y * std::atan(size.x / slant.y) + size.y * slant.x * std::atan(size.y / slant.x) -
            dot(size, atan(size)));
}

/// By the transfer of flux between three surfaces, each of them evenly lit.
double bouncedLuxOnWalls(const dvec2& room, const dvec3& directFlux, const dvec3& reflectances)
{
    const double wallArea = 2 * (room.x + room.y);
    const double across = facingFormFactor(room);
    const double fromWalls = (1 - across) * room.x * room.y / wallArea;
    // Each column is where one surface sends what it receives.
    const dmat3 transfer(reflectances.x * dvec3(0, 1 - across, across),
                         reflectances.y * dvec3(fromWalls, 1 - 2 * fromWalls, fromWalls),
                         reflectances.z * dvec3(across, 1 - across, 0));
    const dvec3 bounced = inverse(dmat3(1) - transfer) * directFlux - directFlux;
    return bounced.y / (wallArea * heightAboveEye * heightAboveEye);
}

/// From the worse of the two ends of the room.
double glareOfArray(const ivec2& room, WeightedEmitter light)
{
    const double farthest = std::tan(glm::radians(85.0));
    dvec2 glare(0);
    for (int i = 0; i < room.x * room.y; ++i) {
        const dvec2 place = dvec2(ivec2(i % room.x, i / room.x)) + dvec2(0.5 - room.x / 2.0, 0.5);
        for (int end = 0; end < 2 && length(place) <= farthest; ++end) {
            const double way = end == 0 ? 1 : -1;
            light.emitter.position = heightAboveEye * atHeight(way * place, 1);
            glare[end] += glareOf(light, {dvec3(0), {0, 0, way}});
        }
    }
    return std::max(glare.x, glare.y);
}

/// The eye looks along Z.
UgrTable::View ugrsAlong(int plane, Light light)
{
    light.across = plane == 0 ? dvec3(0, 0, -1) : dvec3(1, 0, 0);
    const WeightedEmitter source{emitterOf(light), weightOf(light)};
    const std::vector<Pencil> pencils = pencilsOf(source);
    UgrTable::View view{plane};
    for (size_t row = 0; row < ugrTableRooms.size(); ++row) {
        const dvec2 room(ugrTableRooms[row]);
        const double glare = glareOfArray(ugrTableRooms[row], source);
        const dvec3 directFlux = directFluxIn(room, pencils);
        std::ranges::transform(ugrTableReflectances, view.ugr[row].begin(), [&](const dvec3& reflectances) {
            return ugrOf(glare, bouncedLuxOnWalls(room, directFlux, reflectances));
        });
    }
    return view;
}

} // namespace

bool suitsUgrTable(const Light& light)
{
    constexpr double mostTilt = 15; // Degrees.
    const Emitter emitter = emitterOf(light);
    const bool isLevel = isTube(light) ? std::abs(emitter.aim.across.y) < std::sin(glm::radians(mostTilt))
                                       : -emitter.aim.direction.y > std::cos(glm::radians(mostTilt));
    return isLevel && !emitter.isParallel() && emitter.extent() < heightAboveEye &&
           (!traitsOf(light).hasProfile || light.profile.photometry);
}

UgrTable ugrTableOf(const Light& light)
{
    Light full = light;
    full.enabled = true;
    full.dimmer = 1;
    full.color = dvec3(1);
    full.direction = {0, -1, 0};
    // A file has its lamps along C90 by convention. A panel or tube lies as its size says.
    const bool liesAlongC0 = traitsOf(light).isResizable() && sizeOf(light).x > sizeOf(light).y;
    return {ugrsAlong(liesAlongC0 ? 90 : 0, full), ugrsAlong(liesAlongC0 ? 0 : 90, full)};
}

} // namespace lampwright
