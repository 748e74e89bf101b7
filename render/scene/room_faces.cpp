#include "render/scene/room_faces.h"

namespace lampwright {
namespace {

constexpr double touching = 1e-3; // m

/// A face of another room that lies behind one of this room's, and faces the other way.
struct Backing {
    size_t room;
    size_t face;
};

class InsetFinder {
public:
    explicit InsetFinder(const std::vector<Room>& rooms) : m_rooms(rooms), m_insets(rooms.size())
    {
        for (const Room& room : rooms) {
            m_walls.push_back(sidesOf(room.outline));
            const Box box = boundsOf(room);
            m_reaches.push_back({box.min - room.thickness - 0.01, box.max + room.thickness + 0.01});
        }
    }

    std::vector<std::vector<Inset>> find() &&
    {
        for (size_t room = 0; room < m_rooms.size(); ++room) {
            if (!m_rooms[room].surfaces)
                continue;
            const std::vector<size_t> near = neighboursOf(room);
            for (const Opening& opening : m_rooms[room].openings)
                addOpening(room, opening, near);
            for (size_t face = 0; face <= ceilingOf(room); ++face)
                for (const Backing& backing : backingsOf(room, face, near))
                    addContact(room, face, backing);
        }
        for (std::vector<Inset>& insets : m_insets)
            std::ranges::stable_sort(insets, {}, &Inset::kind);
        return std::move(m_insets);
    }

private:
    size_t floorOf(size_t room) const { return m_walls[room].size(); }
    size_t ceilingOf(size_t room) const { return floorOf(room) + 1; }

    std::vector<size_t> neighboursOf(size_t room) const
    {
        std::vector<size_t> near;
        for (size_t other = 0; other < m_rooms.size(); ++other)
            if (other != room && m_rooms[other].surfaces && m_reaches[room].meets(m_reaches[other]))
                near.push_back(other);
        return near;
    }

    std::vector<Backing> backingsOf(size_t room, size_t face, const std::vector<size_t>& near) const
    {
        std::vector<Backing> backings;
        for (const size_t other : near) {
            if (face >= floorOf(room))
                backings.push_back({other, face == floorOf(room) ? ceilingOf(other) : floorOf(other)});
            for (size_t wall = 0; face < floorOf(room) && wall < floorOf(other); ++wall)
                if (dot(m_walls[room][face].inwards, m_walls[other][wall].inwards) < -0.99)
                    backings.push_back({other, wall});
        }
        return backings;
    }

    /// From the backing's face to a point on the face before it.
    double gapTo(const Backing& backing, const dvec3& point) const
    {
        const Room& room = m_rooms[backing.room];
        if (backing.face < floorOf(backing.room))
            return -m_walls[backing.room][backing.face].distanceInwards(onPlan(point));
        return backing.face == floorOf(backing.room) ? room.floor - point.y : point.y - room.ceiling();
    }

    dvec2 placeOn(size_t room, size_t face, const dvec3& point) const
    {
        return face < floorOf(room)
                   ? dvec2(m_walls[room][face].distanceAlong(onPlan(point)), point.y - m_rooms[room].floor)
                   : onPlan(point);
    }

    std::vector<Polygon> piecesOf(size_t room, size_t face) const
    {
        if (face >= floorOf(room))
            return convexPiecesOf(m_rooms[room].outline);
        return {rectangleBetween({0, 0}, {m_walls[room][face].length, m_rooms[room].height})};
    }

    void addContact(size_t room, size_t face, const Backing& backing)
    {
        for (Polygon piece : piecesOf(backing.room, backing.face)) {
            bool isTouching = true;
            for (dvec2& corner : piece) {
                const dvec3 point = pointOnFace(m_rooms[backing.room], m_walls[backing.room], backing.face, corner);
                isTouching &= std::abs(gapTo({room, face}, point)) < touching;
                corner = placeOn(room, face, point);
            }
            if (isTouching)
                m_insets[room].push_back({Inset::Kind::Backed, face, std::move(piece)});
        }
    }

    /// Whether a neighbour has already put most of it there.
    bool isTaken(size_t room, const Inset& inset) const
    {
        return std::ranges::any_of(m_insets[room], [&](const Inset& other) {
            std::vector<Polygon> pieces{inset.shape};
            const bool isAlike = other.face == inset.face && other.kind == inset.kind &&
                                 other.transmittance.has_value() == inset.transmittance.has_value();
            const std::vector<Polygon> shared = isAlike ? cutOut(pieces, other.shape) : std::vector<Polygon>();
            return !shared.empty() && areaOf(shared[0]) > 0.9 * areaOf(inset.shape);
        });
    }

    void addOpening(size_t room, const Opening& opening, const std::vector<size_t>& near)
    {
        const Room& own = m_rooms[room];
        const std::array<dvec3, 4> corners = cornersOf(opening, own);
        const auto insetOn = [&](size_t owner, size_t face) {
            Inset inset{opening.type == OpeningType::Door ? Inset::Kind::Door : Inset::Kind::Hole, face};
            for (const dvec3& corner : corners)
                inset.shape.push_back(placeOn(owner, face, corner));
            if (opening.isGlazed())
                inset.transmittance = opening.transmittance;
            return inset;
        };
        Inset inset = insetOn(room, opening.isInWall() ? static_cast<size_t>(opening.wall) : ceilingOf(room));
        if (isTaken(room, inset))
            return;
        inset.depths.assign(corners.size(), own.thickness);
        for (const Backing& backing : backingsOf(room, inset.face, near)) {
            const double gap = gapTo(backing, (corners[0] + corners[2]) / 2.0);
            Inset through = insetOn(backing.room, backing.face);
            std::vector<Polygon> face = piecesOf(backing.room, backing.face);
            if (gap < -touching || gap > own.thickness + m_rooms[backing.room].thickness + 0.02 ||
                cutOut(face, through.shape).empty())
                continue;
            through.neighbour = own.id;
            m_insets[backing.room].push_back(std::move(through));
            inset.neighbour = m_rooms[backing.room].id;
            for (size_t i = 0; i < corners.size(); ++i)
                inset.depths[i] = std::max(gapTo(backing, corners[i]), 0.0);
        }
        m_insets[room].push_back(std::move(inset));
    }

    const std::vector<Room>& m_rooms;
    std::vector<std::vector<Side>> m_walls;
    std::vector<Box> m_reaches;
    std::vector<std::vector<Inset>> m_insets;
};

} // namespace

std::vector<std::vector<Inset>> insetsOf(const std::vector<Room>& rooms)
{
    return InsetFinder(rooms).find();
}

dvec3 pointOnFace(const Room& room, const std::vector<Side>& walls, size_t face, const dvec2& point)
{
    return face < walls.size() ? atHeight(walls[face].at(point.x), room.floor + point.y)
                               : atHeight(point, face == walls.size() ? room.floor : room.ceiling());
}

} // namespace lampwright
