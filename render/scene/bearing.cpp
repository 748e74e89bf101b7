#include "render/scene/bearing.h"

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

} // namespace lampwright
