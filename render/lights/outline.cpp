#include "render/lights/outline.h"

namespace lampwright {
namespace {

using Loop = std::vector<dvec3>;

/// Adds half an ellipse, from `centre` + `first` through `centre` + `second`.
void addHalfEllipse(Loop& loop, const dvec3& centre, const dvec3& first, const dvec3& second)
{
    constexpr int steps = 24;
    for (int i = 0; i <= steps; ++i)
        loop.push_back(centre + std::cos(pi * i / steps) * first + std::sin(pi * i / steps) * second);
}

/// Two halves of an ellipse, each moved by `stretch` away from the other.
Loop ovalOf(const dvec3& centre, const dvec3& first, const dvec3& second, const dvec3& stretch = dvec3(0))
{
    Loop loop;
    addHalfEllipse(loop, centre + stretch, first, second);
    addHalfEllipse(loop, centre - stretch, -first, -second);
    loop.push_back(loop.front());
    return loop;
}

} // namespace

std::vector<dvec3> outlineOf(const Emitter& emitter, const dvec3& towardsEye)
{
    const dvec3& centre = emitter.position;
    const Aim& aim = emitter.aim;
    return match(
        emitter.body, [](const body::Distant&) { return Loop(); },
        [&](const body::Sphere& sphere) {
            const Aim view = aimOf(towardsEye);
            const double radius = sphere.radius;
            return radius > 0 ? ovalOf(centre, radius * view.across, radius * view.up) : Loop();
        },
        [&](const body::Rectangle& rectangle) {
            const dvec3 x = double{rectangle.halfSize.x} * aim.across;
            const dvec3 y = double{rectangle.halfSize.y} * aim.up;
            return Loop{centre - x - y, centre + x - y, centre + x + y, centre - x + y, centre - x - y};
        },
        [&](const body::Disc& disc) {
            return ovalOf(centre, double{disc.halfSize.x} * aim.across, double{disc.halfSize.y} * aim.up);
        },
        [&](const body::Tube& tube) {
            // Each end shows the half of its rim that lies further out in the view.
            const Aim end = aimOf(aim.across, towardsEye);
            const double radius = tube.radius;
            const double outwards = dot(towardsEye, aim.across) > 0 ? -radius : radius;
            return ovalOf(centre, radius * end.up, outwards * end.across, double{tube.halfLength} * aim.across);
        });
}

Box boundsOf(const Emitter& emitter)
{
    if (emitter.isDistant())
        return {};
    const auto* sphere = std::get_if<body::Sphere>(&emitter.body);
    const dvec3 reach =
        sphere ? dvec3(sphere->radius)
               : dvec3(emitter.extentAlong({1, 0, 0}), emitter.extentAlong({0, 1, 0}), emitter.extentAlong({0, 0, 1}));
    return {emitter.position - reach, emitter.position + reach};
}

} // namespace lampwright
