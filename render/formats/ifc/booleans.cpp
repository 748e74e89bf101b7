#include "render/formats/ifc/booleans.h"

#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/interior.h"

#include <numeric>
#include <ranges>

namespace lampwright::ifc {
namespace {

// Metres. Faces that are `flush` both count as the surface, so that doubt gives a double face and never a hole. Of
// those that are `coincident`, or well within `flush` all over, only the first does.
constexpr double flush = 2.3e-5;
constexpr double coincident = 3.1e-6;
constexpr double onPlane = 1e-6;

struct Plane {
    dvec3 normal;
    dvec3 point;

    explicit Plane(const Path& polygon) : normal(normalize(areaOf(polygon))), point(polygon[0]) {}
    double heightOf(const dvec3& other) const { return dot(normal, other - point); }
};

/// From where to where along `line` a polygon comes within `margin` of a plane. Empty if the first is greater.
dvec2 reachAlong(const dvec3& line, const dvec3& origin, const Path& polygon, const Plane& plane, double margin)
{
    dvec2 reach(infinity, -infinity);
    const auto include = [&](const dvec3& point) {
        const double along = dot(line, point - origin);
        reach = {std::min(reach.x, along), std::max(reach.y, along)};
    };
    for (size_t i = 0; i < polygon.size(); ++i) {
        const dvec3& next = polygon[(i + 1) % polygon.size()];
        const double from = plane.heightOf(polygon[i]);
        const double to = plane.heightOf(next);
        if (std::abs(from) <= margin)
            include(polygon[i]);
        if (from * to < 0)
            include(polygon[i] + (next - polygon[i]) * (from / (from - to)));
    }
    return reach;
}

bool straddles(const Path& polygon, const Plane& plane)
{
    const auto [low, high] = std::ranges::minmax(
        std::views::transform(polygon, [&](const dvec3& corner) { return plane.heightOf(corner); }));
    return low < -onPlane && high > onPlane;
}

std::array<Path, 2> halvesOf(const Path& polygon, const Plane& plane)
{
    spend(100 + 10 * polygon.size());
    std::array<Path, 2> halves;
    for (size_t i = 0; i < polygon.size(); ++i) {
        const dvec3& next = polygon[(i + 1) % polygon.size()];
        const double from = plane.heightOf(polygon[i]);
        const double to = plane.heightOf(next);
        if (from <= onPlane)
            halves[0].push_back(polygon[i]);
        if (from >= -onPlane)
            halves[1].push_back(polygon[i]);
        if (std::min(from, to) < -onPlane && std::max(from, to) > onPlane)
            for (Path& half : halves)
                half.push_back(polygon[i] + (next - polygon[i]) * (from / (from - to)));
    }
    return halves;
}

/// Cuts each operand's faces wherever another's meet them, and keeps the fragments that have the solid on just one
/// side. Each is judged by itself against the untouched operands, so a flaw in one place does not spread.
class Carving {
public:
    Carving(const Solid& solid, double thinnest) : m_solid(solid), m_bounds(solid.bounds())
    {
        gather(solid, false);
        const Shape& first = m_operands[0].shape;
        const double thickness = m_operands[0].interior.isSolid() ? 2 * std::abs(first.volume()) / first.area() : 1;
        m_margin = std::clamp(0.23 * thickness, flush, thinnest);
    }

    Shape surface() const
    {
        Shape result;
        for (size_t own = 0; own < m_operands.size(); ++own) {
            const Operand& operand = m_operands[own];
            std::vector<size_t> neighbours;
            spend(m_operands.size());
            for (size_t other = 0; other < m_operands.size(); ++other)
                if (other != own && overlap(operand.interior.bounds(), m_operands[other].interior.bounds(), m_margin))
                    neighbours.push_back(other);
            for (const Face& face : operand.shape.faces)
                addRemains(result, face, own, neighbours);
            result.styles.insert(result.styles.end(), operand.shape.styles.begin(), operand.shape.styles.end());
        }
        return result;
    }

private:
    struct Operand {
        const Shape& shape;
        Interior interior;
        std::vector<Box> boxes;
    };

    struct Fragment {
        Path corners;
        Box box;
    };

    void gather(const Solid& solid, bool isCutter)
    {
        for (const Solid& operand : solid.operands)
            gather(operand,
                   isCutter || (solid.operation != Solid::Operation::Union && &operand != solid.operands.data()));
        if (solid.operation != Solid::Operation::None)
            return;
        m_operands.push_back({solid.shape, Interior(solid.shape), {}});
        if (isCutter && !solid.shape.faces.empty() && !m_operands.back().interior.isSolid())
            throw Error("what is cut away is not a closed solid");
        for (const Face& face : solid.shape.faces)
            m_operands.back().boxes.push_back(boxAround(face.corners));
    }

    /// Whether a point lies in `solid`, given which operands it lies in.
    static bool holds(const Solid& solid, const char*& isWithin)
    {
        if (solid.operation == Solid::Operation::None)
            return *isWithin++;
        bool result = holds(solid.operands[0], isWithin);
        for (size_t i = 1; i < solid.operands.size(); ++i) {
            const bool other = holds(solid.operands[i], isWithin);
            result = solid.operation == Solid::Operation::Union
                         ? result || other
                         : result && other == (solid.operation == Solid::Operation::Intersection);
        }
        return result;
    }

    void split(std::vector<Fragment>& fragments, const Plane& plane, const Path& blade, const Box& bladeBox) const
    {
        spend(30 + fragments.size());
        const Plane bladePlane(blade);
        const dvec3 line = cross(plane.normal, bladePlane.normal);
        const dvec2 reach = reachAlong(line, plane.point, blade, plane, m_margin);
        for (size_t i = fragments.size(); i-- > 0 && reach.x < reach.y;) {
            if (!overlap(fragments[i].box, bladeBox, m_margin))
                continue;
            spend(5 * fragments[i].corners.size());
            if (!straddles(fragments[i].corners, bladePlane))
                continue;
            const dvec2 own = reachAlong(line, plane.point, fragments[i].corners, bladePlane, onPlane);
            if (std::min(own.y, reach.y) - std::max(own.x, reach.x) < onPlane * length(line))
                continue;
            const auto [below, above] = halvesOf(fragments[i].corners, bladePlane);
            fragments[i] = {below, boxAround(below)};
            fragments.push_back({above, boxAround(above)});
        }
    }

    void addRemains(Shape& result, const Face& face, size_t own, const std::vector<size_t>& neighbours) const
    {
        const Box box = boxAround(face.corners);
        if (!overlap(box, m_bounds, m_margin))
            return;
        const Plane plane(face.corners);
        std::vector<Fragment> fragments{{face.corners, box}};
        std::vector<size_t> near;
        spend(neighbours.size());
        for (const size_t index : neighbours) {
            const Operand& other = m_operands[index];
            if (!overlap(box, other.interior.bounds(), m_margin))
                continue;
            near.push_back(index);
            spend(other.boxes.size() / 2);
            for (size_t i = 0; i < other.boxes.size(); ++i)
                if (overlap(box, other.boxes[i], m_margin) && overlap(m_bounds, other.boxes[i], m_margin))
                    split(fragments, plane, other.shape.faces[i].corners, other.boxes[i]);
        }

        std::vector<int> sides;
        sides.reserve(fragments.size());
        for (const Fragment& fragment : fragments)
            sides.push_back(solidSideOf(fragment.corners, plane.normal, own, near));
        if (std::ranges::count(sides, sides[0]) == std::ssize(sides))
            fragments = {{face.corners, box}};
        const unsigned style = face.style ? face.style + static_cast<unsigned>(result.styles.size()) : 0;
        for (size_t i = 0; i < fragments.size(); ++i) {
            if (sides[i] > 0)
                std::ranges::reverse(fragments[i].corners);
            if (sides[i] != 0)
                result.add({std::move(fragments[i].corners), face.isCurved, style});
        }
    }

    /// -1 where the solid lies behind the fragment, 1 where it lies in front, and 0 where this is not its surface.
    int solidSideOf(const Path& corners, const dvec3& normal, size_t own, const std::vector<size_t>& near) const
    {
        const dvec3 middle = std::reduce(corners.begin(), corners.end(), dvec3(0)) / double(corners.size());
        const int side = sideAcross(middle, flush * normal, own, near);
        if (side == 0 || sideAcross(middle, m_margin * normal, own, near) == 0)
            return 0;
        for (const size_t other : near) {
            const Interior& interior = m_operands[other].interior;
            const auto liesWithin = [&](const dvec3& point, double gap) {
                return interior.contains(point - gap * normal) != interior.contains(point + gap * normal);
            };
            const auto isClose = [&](const dvec3& corner) { return liesWithin(mix(corner, middle, 0.1), 0.8 * flush); };
            if (other < own && (liesWithin(middle, coincident) || std::ranges::all_of(corners, isClose)))
                return 0;
        }
        return side;
    }

    /// The same, judged at one `step` to either side of a point.
    int sideAcross(const dvec3& point, const dvec3& step, size_t own, const std::vector<size_t>& near) const
    {
        spend(30 + 2 * m_operands.size());
        const Interior& interior = m_operands[own].interior;
        std::string behind(m_operands.size(), false);
        std::string ahead = behind;
        for (const size_t other : near) {
            behind[other] = m_operands[other].interior.contains(point - step);
            ahead[other] = m_operands[other].interior.contains(point + step);
            if (!interior.isSolid()) // A sheet has no inner side.
                behind[other] = ahead[other] = behind[other] || ahead[other];
        }
        // Files have faces that are turned the wrong way, which matters only beside another's.
        const bool isTurned = behind != ahead && interior.contains(point + step) && !interior.contains(point - step);
        (isTurned ? ahead : behind)[own] = true;
        const char* first = behind.data();
        const char* second = ahead.data();
        return int(holds(m_solid, second)) - int(holds(m_solid, first));
    }

    const Solid& m_solid;
    Box m_bounds;
    std::vector<Operand> m_operands;
    double m_margin = 0;
};

} // namespace

Box Solid::bounds() const
{
    Box box = shape.bounds();
    for (const Solid& operand : operands)
        if (operation == Operation::Union || &operand == operands.data())
            box.include(operand.bounds());
    return box;
}

Shape surfaceOf(Solid solid, double thinnest)
{
    return solid.operation == Solid::Operation::None ? std::move(solid.shape) : Carving(solid, thinnest).surface();
}

} // namespace lampwright::ifc
