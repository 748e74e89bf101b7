#include "render/trace/glare.h"

#include "render/scene/color.h"
#include "render/trace/position_index.h"
#include "render/trace/reading.h"

namespace lampwright {
namespace {

constexpr double smallSourceArea = 0.005; // m²
/// The formula takes a luminaire at its centre. One that is longer than any usual luminaire is taken in pieces.
constexpr double longestPiece = 1.6; // m

dvec2 glowingSizeOf(const Emitter& emitter)
{
    return match(
        emitter.body, [](const body::Distant&) { return dvec2(0); }, [](const body::Sphere&) { return dvec2(0); },
        [](const body::Rectangle& face) { return 2.0 * dvec2(face.halfSize); },
        [](const body::Disc& face) { return 2.0 * dvec2(face.halfSize); },
        [](const body::Tube& tube) { return dvec2(2 * tube.halfLength, 0); });
}

/// Of all that glows, as seen from along `local`.
double shownAreaOf(const Emitter& emitter, const dvec3& local)
{
    const auto* profile = std::get_if<distribution::Profile>(&emitter.distribution);
    const dvec2 heights = profile ? profile->photometry->sideHeights : dvec2(0);
    const dvec2 size = glowingSizeOf(emitter);
    const dvec2 sides = heights * dvec2(size.y, size.x) * abs(dvec2(local));
    const double face = size.x * size.y * std::abs(local.z);
    return match(
        emitter.body, [](const body::Distant&) { return 0.0; },
        [](const body::Sphere& bulb) { return pi * bulb.radius * bulb.radius; },
        [&](const body::Rectangle&) { return face + sides.x + sides.y; },
        [&](const body::Disc&) { return pi / 4 * face + length(sides); },
        [&](const body::Tube& tube) { return 4 * tube.halfLength * tube.radius * std::hypot(local.y, local.z); });
}

} // namespace

bool isSmallSource(const Emitter& emitter)
{
    return !emitter.isDistant() && shownAreaOf(emitter, {0, 0, 1}) < smallSourceArea;
}

double glareOf(const WeightedEmitter& light, const Ray& sight, const RayScene* rays)
{
    const Emitter& emitter = light.emitter;
    if (emitter.isParallel() || emitter.isDistant())
        return 0;
    const Aim eye = aimOf(sight.direction, cross(sight.direction, dvec3(0, 1, 0)));
    const dvec2 size = glowingSizeOf(emitter);
    const ivec2 pieces(clamp(ceil(size / longestPiece), 1.0, 32.0));
    const int count = pieces.x * pieces.y;
    double sum = 0;
    for (int i = 0; i < count; ++i) {
        const dvec2 offset = ((dvec2(ivec2(i % pieces.x, i / pieces.x)) + 0.5) / dvec2(pieces) - 0.5) * size;
        const dvec3 way = emitter.position + offset.x * emitter.aim.across + offset.y * emitter.aim.up - sight.origin;
        const double ahead = dot(way, eye.direction);
        const std::optional<double> index =
            ahead > 0 ? positionIndex(dot(way, eye.across) / ahead, dot(way, eye.up) / ahead) : std::nullopt;
        if (!index)
            continue;
        const vec3 towards(normalize(way));
        const vec3 local = -towards * emitter.axes;
        dvec3 candela = light.weight * dvec3(emitter.intensity(local));
        if (rays && candela != dvec3(0)) {
            // A recessed luminaire's centre may lie just within its ceiling.
            const double reach = std::max(length(way) - 0.01 / std::max(std::abs(local.z), 0.1F), 0.0);
            candela *= rays->transmittance({vec3(sight.origin - rays->origin()), towards, static_cast<float>(reach)});
        }
        const double area = isSmallSource(emitter) ? smallSourceArea : shownAreaOf(emitter, local);
        if (area > 0)
            sum += std::pow(luminance(candela) / *index, 2) / (area * dot(way, way) * count);
    }
    return sum;
}

double glareOf(std::span<const WeightedEmitter> lights, const Ray& sight, const RayScene& rays)
{
    double sum = 0;
    for (const WeightedEmitter& light : lights)
        sum += glareOf(light, sight, &rays);
    return sum;
}

std::optional<double> ugrOf(double glare, double bouncedLux)
{
    if (glare <= 0)
        return {};
    return 8 * std::log10(pi / 4 * glare / std::max(bouncedLux, negligibleLux));
}

} // namespace lampwright
