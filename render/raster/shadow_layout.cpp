#include "render/raster/shadow_layout.h"

#include "render/raster/light_form.h"

#include <glm/ext.hpp>

namespace lampwright {
namespace {

constexpr int cubeResolution = 512;
constexpr int coneResolution = 768;
constexpr int sunResolution = 1536;
constexpr double widestCone = pi / 3; // Beyond this half angle, one face is too coarse in its middle.

dmat4 worldToAim(const Aim& aim, const dvec3& origin)
{
    return translate(dmat4(transpose(dmat3(aim.across, aim.up, aim.direction))), -origin);
}

/// Leaves a rim of texels round each face, so that filtering never reads the next one.
double rimmed(int resolution)
{
    return (resolution - 4.0) / resolution;
}

/// The centre and half side of a square round `box`'s X and Y. Both move in steps, so that small camera moves keep the
/// map.
dvec3 steadySquare(const Box& box)
{
    const double half = std::max({box.size().x / 2, box.size().y / 2, 1e-9});
    const double steady = std::exp2(std::ceil(4 * std::log2(1.05 * half)) / 4);
    const double step = steady / 16;
    return {round(dvec2(box.centre()) / step) * step, steady};
}

} // namespace

ivec2 ShadowLayout::cells() const
{
    return kind == Kind::Cube ? ivec2(3, 2) : ivec2(cascade.z > 0 ? 2 : 1, 1);
}

bool ShadowLayout::suits(const Emitter& emitter) const
{
    return aim == emitter.aim && (emitter.isDistant() ? kind == Kind::Parallel : origin == emitter.position);
}

std::vector<ShadowLayout::Face> ShadowLayout::faces() const
{
    const dmat4 fromWorld = worldToAim(aim, origin - setback * aim.direction);
    if (kind == Kind::Parallel) {
        const dmat4 coarse = scale(translate(dmat4(1), {0, 0, -1}), {zoom, zoom, 2 / furthest}) * fromWorld;
        std::vector<Face> list{{{0, 0}, coarse}};
        if (cascade.z > 0)
            list.push_back(
                {{1, 0}, translate(scale(dmat4(1), {cascade.z, cascade.z, 1}), {-cascade.x, -cascade.y, 0}) * coarse});
        return list;
    }
    const double half = nearest / zoom;
    const dmat4 toClip = glm::frustumLH_NO(-half, half, -half, half, nearest, furthest);
    if (kind == Kind::Cone)
        return {{{0, 0}, toClip * fromWorld}};
    std::vector<Face> list;
    for (int axis = 0; axis < 3; ++axis) {
        for (int back = 0; back < (axis == 2 && !facesBackwards ? 1 : 2); ++back) {
            dmat3 turn(0);
            turn[(axis + 1) % 3].x = 1;
            turn[(axis + 2) % 3].y = 1;
            turn[axis].z = back ? -1 : 1;
            list.push_back({{axis, back}, toClip * dmat4(turn) * fromWorld});
        }
    }
    return list;
}

ShadowLayout localShadowLayout(const Emitter& emitter, const Box& casters, double detail)
{
    const double halfAngle = emitter.widestAngle();
    const bool isCone = halfAngle <= widestCone;
    ShadowLayout layout;
    layout.kind = isCone ? ShadowLayout::Kind::Cone : ShadowLayout::Kind::Cube;
    layout.resolution = static_cast<int>((isCone ? coneResolution : cubeResolution) * detail);
    layout.facesBackwards = halfAngle > 0.69 * pi; // The side faces reach to 125° everywhere.

    double reach = 1e-6;
    if (!casters.isEmpty())
        for (const dvec3& corner : casters.corners())
            reach = std::max(reach, 1.01 * distance(corner, emitter.position));
    // Nearer casters would cost too much depth precision. The step forward clears a ceiling that the light is flush
    // with.
    const double clearance = 2e-4 * reach;
    double setback = LightForm(emitter).isEven ? 0 : -clearance;
    double tangent = isCone ? std::tan(std::max(halfAngle, 0.005)) : 1;
    if (isCone && emitter.extent() > 0) {
        // A narrow panel's beam spreads as if from a point behind it.
        tangent = std::max(tangent, emitter.extent() / (20 * reach));
        setback = emitter.extent() / tangent;
    }
    layout.aim = emitter.aim;
    layout.origin = emitter.position;
    layout.setback = setback;
    layout.zoom = rimmed(layout.resolution) / tangent;
    layout.nearest = std::max(setback, 0.0) + clearance;
    layout.furthest = std::max(setback, 0.0) + reach;
    return layout;
}

ShadowLayout sunShadowLayout(const Emitter& sun, const Box& casters, const dvec3& eye, std::span<const Sphere> seen)
{
    const dmat4 toSun = worldToAim(sun.aim, casters.centre());
    const Box all = casters.isEmpty() ? Box{dvec3(-1), dvec3(1)} : casters.transformed(toSun);
    std::vector<Sphere> byDistance(seen.begin(), seen.end());
    const auto mostSeen = byDistance.begin() + static_cast<std::ptrdiff_t>(byDistance.size() * 2 / 3);
    std::ranges::nth_element(byDistance, mostSeen, {}, [](const Sphere& s) { return dot(s.centre, s.centre); });
    const auto around = [&](std::span<const Sphere> spheres) {
        Box box;
        for (const Sphere& sphere : spheres) {
            const dvec3 centre(toSun * dvec4(eye + dvec3(sphere.centre), 1));
            box.include(clamp(centre - double{sphere.radius}, all.min, all.max));
            box.include(clamp(centre + double{sphere.radius}, all.min, all.max));
        }
        return steadySquare(box.isEmpty() ? all : box);
    };
    const dvec3 coarse = around(byDistance);
    const dvec3 fine = around({byDistance.begin(), mostSeen});

    ShadowLayout layout;
    layout.kind = ShadowLayout::Kind::Parallel;
    layout.resolution = sunResolution;
    const double margin = 0.01 * all.radius() + 1e-9;
    layout.aim = sun.aim;
    layout.origin = inverse(toSun) * dvec4(coarse.x, coarse.y, all.min.z - margin, 1);
    layout.zoom = 1 / coarse.z;
    layout.furthest = all.size().z + 2 * margin;
    if (coarse.z > 2.5 * fine.z)
        layout.cascade = {(dvec2(fine) - dvec2(coarse)) / coarse.z, coarse.z / fine.z};
    return layout;
}

} // namespace lampwright
