#include "render/formats/ifc/patches.h"

#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/items.h"
#include "render/formats/ifc/placement.h"
#include "render/formats/ifc/stitching.h"

#include <map>
#include <ranges>

namespace lampwright::ifc {
namespace {

constexpr double thickestSkin = 0.00113; // Metres. An opening that stops this short was meant to go through.
constexpr double creaseCosine = 0.82;    // Curved faces that meet at less than 35° are shaded as one.

/// Whether it is broad, and fills most of its outline, as a frame does not.
bool looksLikePane(const Shape& shape)
{
    const auto largest =
        std::ranges::max_element(shape.faces, {}, [](const Face& face) { return length(areaOf(face.corners)); });
    const Path& corners = largest->corners;
    const dvec3 normal = normalize(areaOf(corners));
    double shadow = 0;
    for (const Face& face : shape.faces)
        shadow += std::abs(dot(areaOf(face.corners), normal));
    for (size_t i = 0; i < std::min<size_t>(corners.size(), 3); ++i) {
        const dmat3 axes(frameAt({}, normal, normalize(corners[(i + 1) % corners.size()] - corners[i])));
        Box box;
        for (const Face& face : shape.faces)
            for (const dvec3& corner : face.corners)
                box.include(corner * axes);
        const dvec3 size = box.size();
        if (std::min(size.x, size.y) > 0.15 && shadow / (size.z > samePlace ? 2 : 1) > 0.7 * size.x * size.y)
            return true;
    }
    return false;
}

/// A surface model without a style may hold both a frame and its pane.
std::vector<Node> shellByShell(const std::vector<Node>& items, const Relations& relations)
{
    std::vector<Node> parts;
    for (const Node& item : items) {
        if (item.type().ends_with("BASEDSURFACEMODEL") && !relations.styleOf(item) && item[0].isList())
            std::ranges::copy(item[0].items(), std::back_inserter(parts));
        else
            parts.push_back(item);
    }
    return parts;
}

/// Gathers the triangles of a piece's items into a mesh for each look.
class Mesher {
public:
    Mesher(const Coat& coat, const dvec3& backwards) : m_coat(coat), m_backwards(backwards) {}

    void add(const Shape& shape, const Node& itemStyle, bool isPane)
    {
        const Stitched surface = stitched(shape);
        std::vector<dvec3> normals;
        std::vector<Growing*> owners;
        for (const Face& face : shape.faces) {
            const dvec3 area = areaOf(face.corners);
            normals.push_back(normalize(area));
            owners.push_back(&patchFor(face.style ? shape.styles[face.style - 1] : Style{itemStyle}, normals.back(),
                                       isPane, face.corners[0]));
            owners.back()->patch.area += length(area);
        }

        // At each point, the normals of the curved faces there, weighed by their angles.
        std::vector<Path> fans(surface.points.size());
        for (const auto& [corners, face] : surface.triangles) {
            for (int i = 0; i < 3 && shape.faces[face].isCurved; ++i) {
                const dvec3 a = surface.points[corners[(i + 1) % 3]] - surface.points[corners[i]];
                const dvec3 b = surface.points[corners[(i + 2) % 3]] - surface.points[corners[i]];
                fans[corners[i]].push_back(normals[face] * std::atan2(length(cross(a, b)), dot(a, b)));
            }
        }

        std::vector<std::vector<std::pair<const Growing*, unsigned>>> verticesAt(surface.points.size());
        for (const auto& [corners, face] : surface.triangles) {
            Growing& owner = *owners[face];
            Mesh& mesh = owner.mesh;
            glm::uvec3 triangle;
            for (int i = 0; i < 3; ++i) {
                auto& known = verticesAt[corners[i]];
                spend(30 + known.size() + fans[corners[i]].size());
                const vec3 normal =
                    shape.faces[face].isCurved ? blended(normals[face], fans[corners[i]]) : normals[face];
                auto twin = std::ranges::find_if(known, [&](const auto& vertex) {
                    return vertex.first == &owner && distance(mesh.normals[vertex.second], normal) < 1e-5F;
                });
                if (twin == known.end()) {
                    twin = known.emplace(twin, &owner, static_cast<unsigned>(mesh.positions.size()));
                    mesh.positions.emplace_back(surface.points[corners[i]] - owner.patch.origin);
                    mesh.normals.push_back(normal);
                    mesh.bounds.include(dvec3(mesh.positions.back()));
                }
                triangle[i] = twin->second;
            }
            mesh.triangles.push_back(triangle);
        }
    }

    std::vector<Patch> takePatches()
    {
        std::vector<Patch> patches;
        for (auto& [patch, mesh] : std::views::values(m_growing)) {
            if (mesh.triangles.empty())
                continue;
            patch.mesh = std::make_shared<const Mesh>(std::move(mesh));
            patches.push_back(patch);
        }
        return patches;
    }

private:
    struct Growing {
        Patch patch;
        Mesh mesh;
    };

    static dvec3 blended(const dvec3& normal, const Path& fan)
    {
        dvec3 sum = 1e-9 * normal;
        for (const dvec3& other : fan)
            if (dot(other, normal) > creaseCosine * length(other))
                sum += other;
        return normalize(sum);
    }

    Growing& patchFor(Style style, const dvec3& normal, bool isPane, const dvec3& origin)
    {
        spend(20 + m_coat.replacedStyles.size());
        if (std::ranges::count(m_coat.replacedStyles, style.source.id()) > 0)
            style = {};
        const bool isBack = !style.source && dot(normal, m_backwards) > 0.3 * length(m_backwards);
        const auto [entry, isNew] = m_growing.try_emplace({style.key(), isBack, isPane});
        if (isNew)
            entry->second.patch = {style, isBack, isPane, nullptr, origin};
        return entry->second;
    }

    const Coat& m_coat;
    dvec3 m_backwards;
    std::map<std::tuple<std::pair<quint64, size_t>, bool, bool>, Growing> m_growing;
};

Shape withOpenings(Solid solid, const dmat4& transform, const std::vector<const Cutter*>& cutters)
{
    const Box bounds = solid.bounds().transformed(transform);
    Solid cut{{}, Solid::Operation::Difference, {}};
    cut.operands.push_back(std::move(solid));
    spend(2 * cutters.size());
    for (const Cutter* cutter : cutters) {
        if (!overlap(bounds, cutter->bounds, samePlace))
            continue;
        cut.operands.push_back({cutter->shape});
        cut.operands.back().shape.transform(inverse(transform));
    }
    return cut.operands.size() > 1 ? surfaceOf(std::move(cut), thickestSkin) : surfaceOf(std::move(cut.operands[0]));
}

} // namespace

std::vector<Shape> worldShapesOf(const Node& product, const Relations& relations)
{
    std::vector<Shape> shapes;
    for (const Piece& piece : piecesOf(product, relations)) {
        for (const Node& item : piece.items) {
            shapes.push_back({surfaceOf(solidOf(item, relations)).faces});
            shapes.back().transform(piece.transform);
            for (Face& face : shapes.back().faces)
                face.style = 0;
        }
    }
    if (shapes.empty())
        throw Error("it has no shape");
    return shapes;
}

BuiltPiece buildPiece(const Piece& piece, const std::vector<const Cutter*>& cutters, const Coat& coat, bool findsPanes,
                      const Relations& relations)
{
    BuiltPiece built;
    Mesher mesher(coat, inverse(dmat3(piece.transform)) * coat.backwards);
    for (const Node& item : findsPanes ? shellByShell(piece.items, relations) : piece.items) {
        try {
            Solid solid = solidOf(item, relations);
            if (solid.bounds().isEmpty())
                throw Error("its shape has no surface");
            const Shape shape = withOpenings(std::move(solid), piece.transform, cutters);
            if (!shape.faces.empty())
                mesher.add(shape, styleOfItem(item, relations), findsPanes && looksLikePane(shape));
        } catch (const Error& error) {
            built.unbuilt << error.message();
        }
    }
    built.patches = mesher.takePatches();
    return built;
}

} // namespace lampwright::ifc
