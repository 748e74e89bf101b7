#include "render/formats/ifc/interior.h"

#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/placement.h"

namespace lampwright::ifc {

Interior::Interior(const Shape& shape) : m_shape(shape), m_bounds(shape.bounds()), m_centre(m_bounds.centre())
{
    for (const Face& face : shape.faces) {
        Box shadow;
        for (const dvec3& corner : face.corners)
            shadow.include(seenAlongRay(corner));
        m_shadows.emplace_back(dvec2(shadow.min), dvec2(shadow.max));
    }

    // Lines through points spread evenly over a solid's surface cross it an even number of times.
    constexpr int lines = 16;
    const double share = shape.area() / lines;
    double passed = share / 2;
    int odd = 0;
    for (const Face& face : shape.faces) {
        const Path& corners = face.corners;
        const dvec3 point =
            corners[0] * 0.29 + corners[corners.size() / 3] * 0.34 + corners[2 * corners.size() / 3] * 0.37;
        passed += length(areaOf(corners));
        if (const int hits = int(passed / share); hits > 0) {
            const ivec2 count = crossings(point);
            odd += (count.x + count.y) % 2 * hits;
            passed -= hits * share;
        }
    }
    m_isSolid = !shape.faces.empty() && odd <= lines / 4;
}

dvec3 Interior::seenAlongRay(const dvec3& point) const
{
    // A direction that no building's faces or edges follow.
    static const dmat3 axes(frameAt(dvec3(0), normalize(dvec3(0.5318, 0.6143, 0.5829))));
    return (point - m_centre) * axes;
}

ivec2 Interior::crossings(const dvec3& point) const
{
    spend(10 + m_shadows.size() / 2);
    const dvec3 start = seenAlongRay(point);
    ivec2 count(0);
    for (size_t i = 0; i < m_shadows.size(); ++i) {
        const dvec4& shadow = m_shadows[i];
        if (start.x < shadow.x || start.x > shadow.z || start.y < shadow.y || start.y > shadow.w)
            continue;
        // Where the face's edges pass the line to its left and to its right.
        const Path& corners = m_shape.faces[i].corners;
        spend(5 * corners.size());
        std::array<dvec3, 2> sides{};
        ivec2 passes(0);
        dvec3 from = seenAlongRay(corners.back()) - start;
        for (const dvec3& corner : corners) {
            const dvec3 to = seenAlongRay(corner) - start;
            if ((from.y > 0) != (to.y > 0)) {
                const dvec3 pass = (from * to.y - to * from.y) / (to.y - from.y);
                sides[pass.x > 0] = pass;
                ++passes[pass.x > 0];
            }
            from = to;
        }
        if (passes.x % 2 == 1)
            ++count[sides[0].z * sides[1].x - sides[1].z * sides[0].x > 0];
    }
    return count;
}

bool Interior::contains(const dvec3& point) const
{
    return m_isSolid && overlap(m_bounds, {point, point}, 0) && crossings(point).y % 2 == 1;
}

} // namespace lampwright::ifc
