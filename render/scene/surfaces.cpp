#include "render/scene/surfaces.h"

#include "render/scene/color.h"
#include "render/scene/room_faces.h"

#include <glm/ext/matrix_transform.hpp>

#include <list>
#include <mutex>

namespace lampwright {
namespace {

/// The one surface that is seen from both sides.
constexpr const char* innerGlass = "Inner glass";

/// All that a room's surfaces follow from.
struct RoomPlan {
    Room room;
    std::vector<Inset> insets;

    bool operator==(const RoomPlan&) const = default;
};

Material matteMaterial(const QString& name, const dvec3& color)
{
    return {.name = name, .color = color, .roughness = 1, .specular = 0};
}

/// Only inner faces are built, so that no wall can reach into a neighbour. Cameras see through them from behind.
class RoomBuilder {
public:
    explicit RoomBuilder(const RoomPlan& plan)
        : m_room(plan.room), m_walls(sidesOf(m_room.outline)), m_origin(atHeight(m_room.outline[0], m_room.floor))
    {
        const Reflectances& reflectance = m_room.reflectance;
        for (size_t face = 0; face < m_walls.size() + 2; ++face) {
            const Material material = face < m_walls.size()    ? matteMaterial("Walls", dvec3(reflectance.walls))
                                      : face == m_walls.size() ? matteMaterial("Floor", dvec3(reflectance.floor))
                                                               : matteMaterial("Ceiling", dvec3(reflectance.ceiling));
            addFace(face, material, plan.insets);
        }
    }

    std::shared_ptr<const Model> model() &&
    {
        auto model = std::make_shared<Model>();
        for (auto& [material, mesh] : m_meshes)
            model->parts.push_back({std::make_shared<const Mesh>(std::move(mesh)),
                                    std::make_shared<const Material>(material), translate(dmat4(1), m_origin),
                                    material.name});
        return model;
    }

private:
    dvec3 normalOf(size_t face) const
    {
        return face < m_walls.size() ? atHeight(m_walls[face].inwards, 0)
                                     : dvec3(0, face == m_walls.size() ? 1 : -1, 0);
    }

    std::vector<dvec3> cornersOn(size_t face, const Polygon& shape) const
    {
        std::vector<dvec3> corners(shape.size());
        std::ranges::transform(shape, corners.begin(),
                               [&](const dvec2& corner) { return pointOnFace(m_room, m_walls, face, corner); });
        return corners;
    }

    Mesh& meshFor(const Material& material, bool isBacked)
    {
        for (auto& [other, mesh] : m_meshes)
            if (other == material && mesh.isBacked == isBacked)
                return mesh;
        return m_meshes.emplace_back(material, Mesh{.cutaway = material.name != innerGlass, .isBacked = isBacked})
            .second;
    }

    void addConvex(std::vector<dvec3> corners, const dvec3& normal, const Material& material, bool isBacked = false)
    {
        dvec3 twiceArea(0);
        for (size_t i = 2; i < corners.size(); ++i)
            twiceArea += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
        if (length(twiceArea) < 1e-10)
            return;
        if (dot(twiceArea, normal) < 0)
            std::ranges::reverse(corners);
        Mesh& mesh = meshFor(material, isBacked);
        const size_t first = mesh.positions.size();
        for (size_t i = 0; i < corners.size(); ++i) {
            mesh.positions.emplace_back(corners[i] - m_origin);
            mesh.normals.emplace_back(normal);
            mesh.bounds.include(dvec3(mesh.positions.back()));
            if (i >= 2)
                mesh.triangles.emplace_back(first, first + i - 1, first + i);
        }
    }

    /// It reflects as much as the walls, so that it changes no figure.
    Material doorMaterial() const
    {
        const dvec3 wood(1.25, 0.96, 0.68);
        const double walls = m_room.reflectance.walls;
        return matteMaterial("Doors", walls * (walls < 0.78 ? wood / luminance(wood) : dvec3(1)));
    }

    void addFace(size_t face, const Material& material, const std::vector<Inset>& insets)
    {
        std::vector<Polygon> plain =
            face < m_walls.size()
                ? std::vector<Polygon>{rectangleBetween({0, 0}, {m_walls[face].length, m_room.height})}
                : convexPiecesOf(m_room.outline);
        std::vector<Polygon> doors;
        const auto add = [&](const std::vector<Polygon>& pieces, const Material& paint, bool isBacked) {
            for (const Polygon& piece : pieces)
                addConvex(cornersOn(face, piece), normalOf(face), paint, isBacked);
        };
        for (const Inset& inset : insets) {
            if (inset.face != face)
                continue;
            const std::vector<Polygon> cut = cutOut(plain, inset.shape);
            if (inset.kind == Inset::Kind::Hole) {
                lineHole(inset);
            } else if (inset.kind == Inset::Kind::Door) {
                doors.insert(doors.end(), cut.begin(), cut.end());
            } else {
                add(cut, material, true);
                add(cutOut(doors, inset.shape), doorMaterial(), true);
            }
        }
        add(plain, material, false);
        add(doors, doorMaterial(), false);
    }

    void lineHole(const Inset& hole)
    {
        if (hole.depths.empty())
            return;
        const dvec3 inwards = normalOf(hole.face);
        const std::vector<dvec3> inner = cornersOn(hole.face, hole.shape);
        std::vector<dvec3> pane;
        for (size_t i = 0; i < inner.size(); ++i) {
            const size_t next = (i + 1) % inner.size();
            const dvec3 facing = normalize(inner[(i + inner.size() - 1) % inner.size()] - inner[i]);
            const bool isThreshold = facing.y > 0.5 && inner[i].y == m_room.floor;
            addConvex(
                {inner[i], inner[next], inner[next] - hole.depths[next] * inwards, inner[i] - hole.depths[i] * inwards},
                facing,
                isThreshold ? matteMaterial("Floor", dvec3(m_room.reflectance.floor))
                            : matteMaterial("Walls", dvec3(m_room.reflectance.walls)));
            pane.push_back(inner[i] - hole.depths[i] / 2 * inwards);
        }
        if (hole.transmittance)
            addConvex(pane, inwards,
                      {.name = hole.neighbour ? innerGlass : "Glass",
                       .color = dvec3(*hole.transmittance),
                       .roughness = 0,
                       .transmission = 1});
    }

    const Room& m_room;
    std::vector<Side> m_walls;
    dvec3 m_origin;
    std::list<std::pair<Material, Mesh>> m_meshes;
};

std::vector<Object> objectsFor(const std::vector<Room>& rooms)
{
    static std::mutex mutex;
    static std::vector<Room> latestRooms;
    static std::vector<Object> latest;
    static std::multimap<Id, std::pair<RoomPlan, std::weak_ptr<const Model>>> built;
    const std::scoped_lock lock(mutex);
    if (rooms == latestRooms)
        return latest;
    std::erase_if(built, [](const auto& entry) { return entry.second.second.expired(); });
    std::vector<std::vector<Inset>> insets = insetsOf(rooms);
    std::vector<Object> objects;
    for (size_t i = 0; i < rooms.size(); ++i) {
        const Room& room = rooms[i];
        if (!room.surfaces)
            continue;
        RoomPlan plan{{{.id = room.id}, room.outline, room.floor, room.height}, std::move(insets[i])};
        plan.room.reflectance = room.reflectance;
        std::shared_ptr<const Model> model;
        for (auto [entry, end] = built.equal_range(room.id); !model && entry != end; ++entry)
            if (entry->second.first == plan)
                model = entry->second.second.lock();
        if (!model) {
            model = RoomBuilder(plan).model();
            built.emplace(room.id, std::pair(std::move(plan), model));
        }
        Object& object = objects.emplace_back(Object{{room.id, room.name}});
        object.model = {.path = "room", .model = model};
    }
    latestRooms = rooms;
    latest = objects;
    return objects;
}

/// Whether it is a ground or slab whose top would fight with the room's floor.
bool liesUnder(const Object& object, const Room& room)
{
    const bool isPlane = object.shape == Shape::Plane;
    if (object.model.isSet() || (!isPlane && object.shape != Shape::Box) || object.rotation.x != 0 ||
        object.rotation.z != 0)
        return false;
    const dvec3 size = abs(object.size * object.scale);
    return room.surfaces && std::abs(object.position.y + (isPlane ? 0 : size.y / 2) - room.floor) < 5e-4 &&
           size.x * size.z > areaOf(room.outline) / 2 && boundsOf(partsOf(object)).meets(boundsOf(room));
}

} // namespace

std::vector<Object> surfacesOf(const Scene& scene)
{
    std::vector<Object> objects = scene.objects;
    if (scene.rooms.empty())
        return objects;
    for (Object& object : objects)
        if (std::ranges::any_of(scene.rooms, [&](const Room& room) { return liesUnder(object, room); }))
            object.position.y -= 0.003;
    std::ranges::move(objectsFor(scene.rooms), std::back_inserter(objects));
    return objects;
}

} // namespace lampwright
