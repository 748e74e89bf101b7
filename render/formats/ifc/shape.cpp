#include "render/formats/ifc/shape.h"

#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/placement.h"

#include <utility>

namespace lampwright::ifc {

void Shape::add(Face face)
{
    Path& corners = face.corners;
    spend(150 + 10 * corners.size());
    if (!std::ranges::all_of(corners, [](const dvec3& corner) { return length(corner) < 1e11; }))
        throw Error("a point is out of range");
    const auto isSame = [](const dvec3& a, const dvec3& b) { return distance(a, b) < 1e-8; };
    corners.erase(std::unique(corners.begin(), corners.end(), isSame), corners.end());
    if (corners.size() > 1 && isSame(corners.front(), corners.back()))
        corners.pop_back();
    if (length(areaOf(corners)) > 1e-16)
        faces.push_back(std::move(face));
}

void Shape::add(const Shape& other)
{
    for (Face face : other.faces) {
        face.style += face.style ? static_cast<unsigned>(styles.size()) : 0;
        add(std::move(face));
    }
    styles.insert(styles.end(), other.styles.begin(), other.styles.end());
}

void Shape::transform(const dmat4& transform)
{
    const bool isMirrored = determinant(dmat3(transform)) < 0;
    for (Face& face : std::exchange(faces, {})) {
        for (dvec3& corner : face.corners)
            corner = moved(transform, corner);
        if (isMirrored)
            std::ranges::reverse(face.corners);
        add(std::move(face));
    }
}

void Shape::faceOutwards()
{
    if (volume() < 0)
        for (Face& face : faces)
            std::ranges::reverse(face.corners);
}

Box Shape::bounds() const
{
    spend(10 * faces.size());
    Box box;
    for (const Face& face : faces)
        box.include(boxAround(face.corners));
    return box;
}

double Shape::area() const
{
    double sum = 0;
    for (const Face& face : faces)
        sum += length(areaOf(face.corners));
    return sum;
}

double Shape::volume() const
{
    double sum = 0;
    for (const Face& face : faces)
        sum += dot(areaOf(face.corners), face.corners[0] - faces[0].corners[0]) / 3;
    return sum;
}

dvec3 areaOf(const Path& polygon)
{
    dvec3 sum(0);
    for (size_t i = 2; i < polygon.size(); ++i)
        sum += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    return sum / 2.0;
}

Box boxAround(const Path& points)
{
    Box box;
    for (const dvec3& point : points) {
        box.min = min(box.min, point);
        box.max = max(box.max, point);
    }
    return box;
}

bool overlap(const Box& a, const Box& b, double margin)
{
    return a.min.x <= b.max.x + margin && b.min.x <= a.max.x + margin && a.min.y <= b.max.y + margin &&
           b.min.y <= a.max.y + margin && a.min.z <= b.max.z + margin && b.min.z <= a.max.z + margin;
}

} // namespace lampwright::ifc
