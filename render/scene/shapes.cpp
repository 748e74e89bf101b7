#include "render/scene/shapes.h"

#include "render/scene/bust.h"

#include <algorithm>
#include <functional>
#include <map>
#include <mutex>

namespace lampwright {
namespace {

using Surface = std::function<dvec3(double u, double v)>;

/// Adds a grid of quads over the unit square. Its front is the side of ∂u × ∂v.
void addPatch(Mesh& mesh, unsigned columns, unsigned rows, const Surface& surface)
{
    const auto first = static_cast<unsigned>(mesh.positions.size());
    for (unsigned row = 0; row <= rows; ++row) {
        for (unsigned column = 0; column <= columns; ++column) {
            const double u = static_cast<double>(column) / columns;
            const double v = static_cast<double>(row) / rows;
            constexpr double step = 1e-5;
            const double inner = std::clamp(v, 2 * step, 1 - 2 * step); // A pole has no tangent of its own.
            mesh.positions.emplace_back(surface(u, v));
            mesh.normals.emplace_back(normalize(cross(surface(u + step, inner) - surface(u - step, inner),
                                                      surface(u, inner + step) - surface(u, inner - step))));
            if (row == rows || column == columns)
                continue;
            const unsigned low = first + row * (columns + 1) + column;
            const unsigned high = low + columns + 1;
            mesh.triangles.emplace_back(low, low + 1, high + 1);
            mesh.triangles.emplace_back(low, high + 1, high);
        }
    }
}

/// Turns a (radius, height) profile about Y. A rising profile faces outwards.
void addLathe(Mesh& mesh, unsigned rows, const std::function<dvec2(double)>& profile)
{
    addPatch(mesh, 96, rows, [&](double u, double v) {
        const dvec2 point = profile(v);
        const double angle = 2 * pi * glm::fract(u); // Closes the seam exactly.
        return dvec3(point.x * std::sin(angle), point.y, point.x * std::cos(angle));
    });
}

void addStraightLathe(Mesh& mesh, std::initializer_list<dvec2> corners)
{
    for (const dvec2* from = corners.begin(); from + 1 != corners.end(); ++from)
        addLathe(mesh, 1, [&](double t) { return mix(from[0], from[1], t); });
}

void addCube(Mesh& mesh, double facing)
{
    const dmat3 axes(1);
    for (int axis = 0; axis < 3; ++axis)
        for (const double side : {-1.0, 1.0})
            addPatch(mesh, 1, 1, [&](double u, double v) {
                return side / 2 * axes[axis] + (u - 0.5) * side * facing * axes[(axis + 1) % 3] +
                       (v - 0.5) * axes[(axis + 2) % 3];
            });
}

dvec2 vaseProfile(double t)
{
    const auto bump = [&](double centre, double width) { return std::exp(-std::pow((t - centre) / width, 2)); };
    return {0.13 + 0.37 * bump(0.36, 0.3) + 0.14 * bump(1.05, 0.13), t - 0.5};
}

/// A tube round the (2, 3) torus knot.
dvec3 knotPoint(double u, double v)
{
    const auto spine = [](double t) {
        const double radius = 2 + std::cos(3 * t);
        return dvec3(radius * std::sin(2 * t), radius * std::cos(2 * t), 1.1 * std::sin(3 * t));
    };
    const double t = 2 * pi * glm::fract(v);
    const double angle = 2 * pi * glm::fract(u);
    const Aim aim = aimOf(spine(t + 1e-4) - spine(t - 1e-4), dvec3(0, 0, 1));
    return spine(t) + 0.62 * (std::cos(angle) * aim.across - std::sin(angle) * aim.up);
}

/// A studio sweep: a floor that curves up into a wall at -Z.
void addBackdrop(Mesh& mesh)
{
    constexpr double radius = 0.25;
    const auto addStrip = [&](unsigned rows, const std::function<dvec2(double)>& heightAndDepth) {
        addPatch(mesh, 1, rows, [&](double u, double v) { return dvec3(u, heightAndDepth(v)); });
    };
    addStrip(1, [](double t) { return dvec2(0, glm::mix(1.0, radius, t)); });
    addStrip(48, [](double t) { return radius * dvec2(1 - std::cos(t * pi / 2), 1 - std::sin(t * pi / 2)); });
    addStrip(1, [](double t) { return dvec2(glm::mix(radius, 1.0, t), 0); });
}

void addShape(Mesh& mesh, Shape shape)
{
    switch (shape) {
    case Shape::Plane:
        return addPatch(mesh, 1, 1, [](double u, double v) { return dvec3(u, 0, -v); });
    case Shape::Box:
        return addCube(mesh, 1);
    case Shape::Room:
        mesh.cutaway = true;
        return addCube(mesh, -1);
    case Shape::Sphere:
        return addLathe(mesh, 48, [](double t) { return dvec2(std::sin(pi * std::min(t, 1 - t)), -std::cos(pi * t)); });
    case Shape::Cylinder:
        return addStraightLathe(mesh, {{0, 0}, {1, 0}, {1, 1}, {0, 1}});
    case Shape::Cone:
        return addStraightLathe(mesh, {{0, 0}, {1, 0}, {0, 1}});
    case Shape::Torus:
        return addLathe(mesh, 32, [](double t) {
            return dvec2(3 + std::cos(2 * pi * glm::fract(t)), std::sin(2 * pi * glm::fract(t)));
        });
    case Shape::Vase:
        addStraightLathe(mesh, {{0, -0.5}, vaseProfile(0)});
        return addLathe(mesh, 56, vaseProfile);
    case Shape::Knot:
        return addPatch(mesh, 32, 288, knotPoint);
    case Shape::Backdrop:
        return addBackdrop(mesh);
    case Shape::Bust:
        return addBust(mesh);
    }
}

std::shared_ptr<const Mesh> buildShape(Shape shape)
{
    auto mesh = std::make_shared<Mesh>();
    addShape(*mesh, shape);
    Box drawn;
    for (const vec3& position : mesh->positions)
        drawn.include(dvec3(position));
    const dvec3 size = max(drawn.size(), 1e-3);
    for (size_t i = 0; i < mesh->positions.size(); ++i) {
        mesh->positions[i] = (dvec3(mesh->positions[i]) - drawn.centre()) / size;
        mesh->normals[i] = normalize(dvec3(mesh->normals[i]) * size);
        mesh->bounds.include(dvec3(mesh->positions[i]));
    }
    return mesh;
}

} // namespace

std::shared_ptr<const Mesh> meshOf(Shape shape)
{
    static std::mutex mutex;
    static std::map<Shape, std::shared_ptr<const Mesh>> meshes;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<const Mesh>& mesh = meshes[shape];
    if (!mesh)
        mesh = buildShape(shape);
    return mesh;
}

} // namespace lampwright
