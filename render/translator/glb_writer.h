#pragma once

#include "render/formats/gltf/builder.h"
#include "render/formats/models/translation.h"
#include "render/translator/classic.h"

namespace lampwright {

/// Gathers what a reader finds as a GLB. Transforms lead into metres with Y up. Everything throws Error.
class GlbWriter {
public:
    int addMaterial(ClassicMaterial material);
    int addMesh(const Vertices& vertices, const Faces& faces);

    /// `materials` has one for each of the faces' slots. Where it has -1 or ends, they get the default.
    void place(const QString& name, int mesh, std::span<const int> materials, const dmat4& transform);
    void addLight(const ClassicLight& light, const dmat4& transform);
    void addCamera(const ClassicCamera& camera, const dmat4& transform);

    void note(const QString& sentence);
    /// Notes that the file hides this, and that it is left out.
    void noteHidden(const QString& name) { m_hidden << name; }
    void addGap(const QString& sentence);

    Translation finish();

private:
    struct WrittenMesh {
        dvec3 origin{0};                       ///< Taken off its positions, which glTF keeps in single precision.
        std::map<int, QJsonObject> primitives; ///< By slot.
    };

    dvec3 originFor(const Vertices& vertices, const Faces& faces);
    QJsonObject primitiveOf(const Vertices& vertices, const Faces& faces, const std::vector<size_t>& chosen,
                            const dvec3& origin);
    QJsonObject painted(QJsonObject primitive, int material);
    void addTexture(const ClassicTexture& texture, QJsonObject& owner, const QString& slot);

    gltf::Builder m_builder;
    std::vector<WrittenMesh> m_meshes;
    std::map<std::pair<int, std::vector<int>>, int> m_paintedMeshes;
    std::map<QString, int> m_images;
    std::vector<bool> m_hasColorMap; ///< By material.
    std::optional<int> m_white;      ///< The material under bare vertex colours.
    std::vector<unsigned> m_latest;  ///< By position, the vertex last made of it.
    dvec3 m_origin{0};
    qint64 m_parts = 0;
    qint64 m_triangles = 0;
    bool m_hasLights = false;
    QStringList m_notes;
    QStringList m_hidden;
};

} // namespace lampwright
