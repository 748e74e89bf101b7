#include "render/scene/bearing.h"

#include "render/scene/rounding.h"

#include <glm/ext.hpp>

namespace lampwright {
namespace {

/// Cosine and sine, exact at right angles.
dvec2 onUnitCircle(double degrees)
{
    const dvec2 point(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
    return std::fmod(degrees, 90) == 0 ? round(point) : point;
}

dmat3 bearingAxes(const Bearing& bearing)
{
    return {levelAxisOf(bearing), vectorOf(bearing), cross(levelAxisOf(bearing), vectorOf(bearing))};
}

} // namespace

Bearing bearingOf(const dvec3& vector, const dvec3& across)
{
    const double level = std::hypot(vector.x, vector.z);
    const double azimuth = glm::degrees(level > 0 ? std::atan2(vector.x, -vector.z) : std::atan2(-across.z, -across.x));
    return {std::fmod(azimuth + 360, 360), glm::degrees(std::atan2(vector.y, level))};
}

dvec3 vectorOf(const Bearing& bearing)
{
    const dvec2 round = onUnitCircle(bearing.azimuth);
    const dvec2 rise = onUnitCircle(bearing.elevation);
    return {round.y * rise.x, rise.y, -round.x * rise.x};
}

dvec3 levelAxisOf(const Bearing& bearing)
{
    const dvec2 round = onUnitCircle(bearing.azimuth);
    return {-round.x, 0, -round.y};
}

dmat3 turnBetween(const Bearing& from, const Bearing& to)
{
    return bearingAxes(to) * transpose(bearingAxes(from));
}

dvec3 eulerAnglesNear(const dmat3& matrix, const dvec3& near)
{
    const bool isLocked = length(dvec2(matrix[0])) < 1e-7;
    const double firstZ = isLocked ? glm::radians(near.z) : std::atan2(matrix[0].y, matrix[0].x);
    dvec3 best(infinity);
    for (const double z : {firstZ, firstZ + pi}) {
        const dmat3 rest = mat3_cast(angleAxis(-z, dvec3(0, 0, 1))) * matrix;
        const dvec3 angles = degrees(dvec3(std::atan2(-rest[2].y, rest[1].y), std::atan2(-rest[0].z, rest[0].x), z));
        const dvec3 unwound = angles + 360.0 * round((near - angles) / 360.0);
        // A plain turn about Y keeps X and Z as they were, however far it goes.
        const auto change = [&](const dvec3& to) { return std::abs(to.x - near.x) + std::abs(to.z - near.z); };
        if (change(unwound) + std::abs(unwound.y - near.y) / 2 < change(best) + std::abs(best.y - near.y) / 2)
            best = unwound;
    }
    return withoutNoise(best);
}

} // namespace lampwright
