#include "render/formats/files.h"
#include "render/translator/fbx/parts.h"
#include "render/translator/readers.h"

namespace lampwright {
namespace fbx {
namespace {

dmat4 toMetresWithYUp(const Entity& settings)
{
    const auto axis = [&](const QByteArray& name, int usual) {
        const double index = settings.number(name, usual);
        return dmat3(settings.number(QByteArray(name + "Sign"), 1) < 0 ? -1 : 1)[index == 2 ? 2 : index == 1];
    };
    const dmat3 axes = transpose(dmat3(axis("CoordAxis", 0), axis("UpAxis", 1), axis("FrontAxis", 2)));
    const double centimetres = settings.number("UnitScaleFactor", 1);
    return dmat4((determinant(axes) != 0 ? axes : dmat3(1)) * (centimetres > 0 ? centimetres / 100 : 0.01));
}

ClassicLight lightOf(const Entity& attribute, const QString& name, bool isShown)
{
    using enum ClassicLight::Kind;
    const double type = attribute.number("LightType", 0);
    return {.name = name,
            .kind = type == 0   ? Point
                    : type == 1 ? Sun
                    : type == 2 ? Spot
                                : Other,
            .color = attribute.vector("Color", dvec3(1)) * attribute.number("Intensity", 100) / 100.0,
            .direction = {0, -1, 0},
            .innerAngle = glm::radians(attribute.number("InnerAngle", 0)),
            .outerAngle = glm::radians(attribute.number("OuterAngle", 45)),
            .isOn = isShown && attribute.number("CastLight", 1) != 0 && attribute.number("CastLightOnObject", 1) != 0};
}

/// Its film is its frame, and its aperture mode says which of its other numbers holds.
ClassicCamera cameraOfAttribute(const Entity& attribute, const QString& name)
{
    constexpr double millimetresPerInch = 25.4;
    const dvec2 film(attribute.number("FilmWidth", 0.816), attribute.number("FilmHeight", 0.612));
    const auto halfOf = [&](QByteArrayView angle) { return std::tan(glm::radians(attribute.number(angle, 40) / 2)); };
    const double mode = attribute.number("ApertureMode", 2);
    const dvec2 extent = mode == 0   ? dvec2(halfOf("FieldOfViewX"), halfOf("FieldOfViewY"))
                         : mode == 1 ? film / film.x * halfOf("FieldOfView")
                         : mode == 2 ? film / film.y * halfOf("FieldOfView")
                                     : film * millimetresPerInch / (2 * attribute.number("FocalLength", 35));
    return {.name = name,
            .direction = {1, 0, 0},
            .halfExtent = attribute.number("CameraProjectionType", 0) == 0 ? extent : dvec2(0)};
}

class SceneReader {
public:
    SceneReader(const QByteArray& bytes, GlbWriter& writer)
        : m_document(bytes), m_writer(writer), m_toMetres(toMetresWithYUp(m_document.settings()))
    {
    }

    void read()
    {
        for (const Entity& entity : m_document.entities()) {
            if (entity.type() == "DisplayLayer")
                for (const Entity* node : entity.sourcesOf("Model"))
                    m_isLayerShown[node] = entity.number("Show", 1) != 0;
            if (entity.record->name == "AnimationCurve")
                m_writer.note("Animations are left out.");
        }
        // A skin needs all of its bones' poses, so those come first.
        gatherChildren(m_document.root(), {}, {}, 0);
        for (const auto& [node, sight] : m_nodes)
            addNode(*node, sight);
    }

private:
    struct Sight {
        bool isVisible = true;
        bool isLayerShown = true;
        bool isFinest = true; ///< Of the levels of detail.
    };

    void gatherChildren(const Entity& parent, const Pose& parentPose, const Sight& parentSight, int depth)
    {
        constexpr int deepest = 1000;
        checkLimit(depth, deepest, "levels of nodes");
        const std::vector<const Entity*> children = parent.sourcesOf("Model");
        for (const Entity* node : children) {
            const auto [pose, isNew] = m_poses.try_emplace(node, poseOf(*node, parentPose));
            if (!isNew)
                continue;
            const auto layer = m_isLayerShown.find(node);
            const Sight sight{(parentSight.isVisible || node->number("Visibility Inheritance", 1) == 0) &&
                                  node->number("Visibility", 1) > 0,
                              layer == m_isLayerShown.end() ? parentSight.isLayerShown : layer->second,
                              parentSight.isFinest && (parent.type() != "LodGroup" || node == children[0])};
            m_nodes.emplace_back(node, sight);
            gatherChildren(*node, pose->second, sight, depth + 1);
        }
    }

    void addNode(const Entity& node, const Sight& sight)
    {
        if (!sight.isFinest) {
            m_writer.note(gltf::levelsNote);
            return;
        }
        const bool isShown = sight.isVisible && sight.isLayerShown && node.number("Show", 1) != 0;
        for (const Entity* attribute : node.sourcesOf("NodeAttribute")) {
            if (attribute->type() == "Light")
                m_writer.addLight(lightOf(*attribute, node.name(), isShown),
                                  m_toMetres * m_poses.at(&node).world * geometricTransformOf(node));
            else if (attribute->type() == "Camera" &&
                     !node.name().startsWith("Producer ")) // Those are an editor's views.
                addCamera(node, *attribute);
        }
        for (const Entity* geometry : node.sourcesOf("Geometry")) {
            if (geometry->type() == "Line" || geometry->type() == "NurbsCurve")
                m_writer.note(gltf::linesNote);
            else if (!isShown)
                m_writer.noteHidden(node.name());
            else if (geometry->type() == "Mesh")
                within('"' + node.name() + '"', [&] { addMesh(node, *geometry); });
            else
                m_writer.addGap(
                    QString("\"%1\" is a free-form (NURBS) surface, and is left out. Export it as polygons.")
                        .arg(node.name()));
        }
    }

    void addCamera(const Entity& node, const Entity& attribute)
    {
        ClassicCamera camera = cameraOfAttribute(attribute, node.name());
        const dmat4 transform = m_toMetres * m_poses.at(&node).world;
        const auto target =
            std::ranges::find(node.sources, QByteArrayView("LookAtProperty"), &Entity::Source::property);
        if (target == node.sources.end() || !m_poses.contains(target->entity)) {
            m_writer.addCamera(camera, transform);
            return;
        }
        camera.position = transform[3];
        camera.direction = dvec3(m_toMetres * m_poses.at(target->entity).world[3]) - camera.position;
        m_writer.addCamera(camera, dmat4(1));
    }

    void addMesh(const Entity& node, const Entity& geometry)
    {
        std::vector<int> materials;
        QByteArrayView uvSet;
        for (const Entity* material : node.sourcesOf("Material")) {
            const auto [known, isNew] = m_materials.try_emplace(material);
            if (isNew)
                known->second = m_writer.addMaterial(materialOf(*material, m_document));
            materials.push_back(known->second);
            uvSet = uvSet.isEmpty() ? uvSetOf(*material) : uvSet;
        }
        const std::vector<const Entity*> deformers = geometry.sourcesOf("Deformer");
        const auto skin = std::ranges::find(deformers, QByteArrayView("Skin"), &Entity::type);
        const bool isSkinned = skin != deformers.end();
        const dmat4& world = m_poses.at(&node).world;
        const auto [mesh, isNew] = m_meshes.try_emplace({&geometry, uvSet});
        if (isNew) {
            Geometry read = geometryOf(geometry, uvSet);
            if (isSkinned)
                applySkin(**skin, m_poses, world, geometricTransformOf(node), read);
            mesh->second = {m_writer.addMesh(read.vertices, read.faces), read.namesMaterials, inverse(world)};
        }
        if (materials.empty() && mesh->second.namesMaterials && m_document.isFrom("Revit"))
            materials.assign(256, lostMaterial());
        const dmat4 transform = !isSkinned ? world * geometricTransformOf(node)
                                : isNew    ? dmat4(1)
                                           : world * mesh->second.fromWorld;
        m_writer.place(node.name(), mesh->second.index, materials, m_toMetres * transform);
    }

    int lostMaterial()
    {
        const auto [known, isNew] = m_materials.try_emplace(nullptr);
        if (isNew)
            known->second = m_writer.addMaterial(
                {.name = "Default",
                 .gaps = {{"Revit left the materials out, so all is mid grey, even glass. Its IFC export has them."}}});
        return known->second;
    }

    struct KnownMesh {
        int index = 0;
        bool namesMaterials = false;
        dmat4 fromWorld{1}; ///< Of the node that it was first read for.
    };

    Document m_document;
    GlbWriter& m_writer;
    dmat4 m_toMetres;
    std::map<const Entity*, bool> m_isLayerShown;
    std::map<const Entity*, Pose> m_poses;
    std::vector<std::pair<const Entity*, Sight>> m_nodes;
    std::map<const Entity*, int> m_materials;
    std::map<std::pair<const Entity*, QByteArrayView>, KnownMesh> m_meshes;
};

} // namespace
} // namespace fbx

void readFbx(const QByteArray& bytes, GlbWriter& writer)
{
    fbx::SceneReader(bytes, writer).read();
}

} // namespace lampwright
