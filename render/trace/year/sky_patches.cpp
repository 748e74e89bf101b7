#include "render/trace/year/sky_patches.h"

#include "render/lights/emitter.h"
#include "render/scene/color.h"

namespace lampwright {
namespace {

/// From the horizon up.
constexpr std::array<int, 15> patchesInRow{60, 60, 58, 56, 54, 50, 46, 42, 38, 32, 28, 22, 16, 10, 4};
constexpr int patchRows = patchesInRow.size();
constexpr auto firstPatchInRow = [] {
    std::array<size_t, patchRows + 1> firsts{};
    for (int row = 0; row < patchRows; ++row)
        firsts[row + 1] = firsts[row] + patchesInRow[row];
    return firsts;
}();
static_assert(firstPatchInRow.back() == groundPatch);

struct PatchShape {
    vec3 centre;
    float solidAngle;
    float levelPart; ///< The lux on a level plane for each cd/m².
};

const std::vector<PatchShape>& patchShapes()
{
    static const std::vector<PatchShape> shapes = [] {
        std::vector<PatchShape> all;
        for (int row = 0; row < patchRows; ++row) {
            const dvec3 heights = sin((double(row) + dvec3(0, 0.5, 1)) * (pi / 2 / patchRows));
            const double level = std::sqrt(1 - heights.y * heights.y);
            const double width = 2 * pi / patchesInRow[row];
            const double solidAngle = width * (heights.z - heights.x);
            for (int column = 0; column < patchesInRow[row]; ++column) {
                const double turn = (column + 0.5) * width - pi;
                all.push_back({vec3(level * std::sin(turn), heights.y, level * std::cos(turn)),
                               static_cast<float>(solidAngle),
                               static_cast<float>(solidAngle * (heights.x + heights.z) / 2)});
            }
        }
        return all;
    }();
    return shapes;
}

/// Round the horizon from 0 to 1, and up in rows.
vec2 placeAmongPatches(const vec3& direction)
{
    return {0.5F + std::atan2(direction.x, direction.z) / (2 * glsl::PI),
            std::asin(std::clamp(direction.y, 0.0F, 1.0F)) * (2 * patchRows / glsl::PI)};
}

std::array<PatchedSky::SunPatch, 4> patchesRound(const vec3& towardsSun, float sunlight)
{
    const vec2 place = placeAmongPatches(towardsSun);
    const float height = std::clamp(place.y - 0.5F, 0.0F, patchRows - 1.0F);
    const int lower = std::min(static_cast<int>(height), patchRows - 2);
    std::array<PatchedSky::SunPatch, 4> patches;
    for (int i = 0; i < 4; ++i) {
        const int row = lower + i / 2;
        const float along = (place.x + 1) * static_cast<float>(patchesInRow[row]) - 0.5F;
        const int column = static_cast<int>(along) + i % 2;
        const vec2 parts = 1.0F - abs(vec2(along, height) - vec2(column, row));
        const size_t patch = firstPatchInRow[row] + column % patchesInRow[row];
        patches[i] = {patch, sunlight * parts.x * parts.y / patchShapes()[patch].solidAngle};
    }
    return patches;
}

} // namespace

size_t patchOf(const vec3& direction)
{
    if (!(direction.y >= 0))
        return groundPatch;
    const vec2 place = placeAmongPatches(direction);
    const int row = std::min(static_cast<int>(place.y), patchRows - 1);
    const int count = patchesInRow[row];
    return firstPatchInRow[row] + std::clamp(static_cast<int>(place.x * static_cast<float>(count)), 0, count - 1);
}

PatchedSky::PatchedSky(const Daylight& sky, double ground)
    : illuminance(static_cast<float>(sky.illuminance)),
      towardsSun(sky.towardsSun),
      sunlight(static_cast<float>(sky.sunlight)),
      sunPatches(patchesRound(towardsSun, sunlight))
{
    const std::vector<PatchShape>& shapes = patchShapes();
    float level = 0;
    for (size_t patch = 0; patch < groundPatch; ++patch) {
        const vec3& centre = shapes[patch].centre;
        luminance[patch] = sky.shape.luminanceAt(centre.y, dot(centre, towardsSun));
        level += luminance[patch] * shapes[patch].levelPart;
    }
    for (float& value : luminance)
        value = illuminance * (level > 0 ? value / level : 1 / glsl::PI);
    luminance[groundPatch] = static_cast<float>(ground * sky.levelLux() / pi);
}

PatchedSky patchedSkyOf(const Light& light)
{
    if (!isSky(light))
        return {{.towardsSun = -directionOf(light), .sunlight = luminance(weightOf(light))}, 0};
    const double strength = light.enabled ? light.dimmer * luminance(tintOf(light)) : 0;
    Daylight daylight = daylightOf(light);
    daylight.illuminance *= strength;
    daylight.sunlight *= strength;
    return {daylight, light.ground};
}

} // namespace lampwright
