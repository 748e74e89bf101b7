#pragma once

#include "render/formats/ifc/shape.h"

namespace lampwright::ifc {

/// Tells which points a shape encloses, by counting the faces that a ray crosses. So it does not matter which way they
/// are turned, or whether their edges match.
class Interior {
public:
    /// `shape` must outlive it.
    explicit Interior(const Shape& shape);

    const Box& bounds() const { return m_bounds; }
    /// False for a sheet, which encloses nothing. A solid with a small flaw is still one.
    bool isSolid() const { return m_isSolid; }
    bool contains(const dvec3& point) const;

private:
    /// How many faces the line through `point` crosses behind it and ahead of it.
    ivec2 crossings(const dvec3& point) const;
    dvec3 seenAlongRay(const dvec3& point) const;

    const Shape& m_shape;
    Box m_bounds;
    dvec3 m_centre;
    std::vector<dvec4> m_shadows; ///< Of each face along the ray: the least x and y, then the greatest.
    bool m_isSolid = false;
};

} // namespace lampwright::ifc
