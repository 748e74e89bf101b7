#include "render/raster/gpu_scene.h"

#include "render/rays/parallel.h"
#include "render/scene/solids.h"

#include <glm/gtc/matrix_access.hpp>

namespace lampwright {
namespace {

std::shared_ptr<GpuMesh> uploaded(const Mesh& mesh)
{
    auto gpu = std::make_shared<GpuMesh>();
    gpu->vertices.addAttribute(0, mesh.positions);
    gpu->vertices.addAttribute(1, mesh.normals);
    gpu->vertices.addAttribute(2, mesh.uvs);
    gpu->vertices.addAttribute(3, mesh.colors);
    gpu->vertices.setIndices(std::as_bytes(std::span(mesh.triangles)));
    return gpu;
}

bool castsAlike(const GpuPart& a, const GpuPart& b)
{
    return a.mesh == b.mesh && a.transform == b.transform && a.isHidden == b.isHidden &&
           (a.material->diffuseTransmission > 0) == (b.material->diffuseTransmission > 0) &&
           ((isSolid(*a.material) && isSolid(*b.material)) || *a.material == *b.material);
}

GLint wrapMode(Wrap wrap)
{
    return wrap == Wrap::Repeat ? GL_REPEAT : wrap == Wrap::Clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT;
}

} // namespace

bool isSolid(const Material& material)
{
    return material.alphaMode == AlphaMode::Opaque && !material.isTranslucent();
}

bool isInView(const Box& box, const dmat4& toClip)
{
    const dvec4 centre(box.centre(), 1);
    const dvec3 half = box.size() / 2.0;
    const dvec4 w = row(toClip, 3);
    return std::ranges::all_of(
        std::array{w + row(toClip, 0), w - row(toClip, 0), w + row(toClip, 1), w - row(toClip, 1), w + row(toClip, 2)},
        [&](const dvec4& plane) { return dot(plane, centre) + dot(abs(dvec3(plane)), half) >= 0; });
}

void GpuScene::update(const std::vector<Object>& objects)
{
    if (sameSurfaces(objects, m_objects))
        return;
    std::map<const Mesh*, std::shared_ptr<GpuMesh>> meshes;
    for (const GpuPart& part : m_parts)
        meshes[part.mesh.get()] = part.gpu;

    std::vector<GpuPart> parts;
    m_bounds = {};
    m_hasGlass = m_hasGlow = m_hasShades = false;
    for (const Part& part : partsOf(objects)) {
        std::shared_ptr<GpuMesh>& gpu = meshes[part.mesh.get()];
        if (!gpu)
            gpu = uploaded(*part.mesh);
        const dmat3 linear(part.transform);
        parts.push_back(
            {part, gpu, part.bounds(), std::max({length(linear[0]), length(linear[1]), length(linear[2])})});
        m_bounds.include(parts.back().worldBounds);
        m_hasGlass |= part.material->isTranslucent();
        m_hasGlow |= part.material->emissive != dvec3(0);
        m_hasShades |= part.material->diffuseTransmission > 0;
        if (part.material->isGlass() && !gpu->isClosed)
            gpu->isClosed = 2 * std::ranges::count(solidTriangles(*part.mesh), true) > std::ssize(part.mesh->triangles);
    }
    ++m_surfaceVersion;
    if (!std::ranges::equal(parts, m_parts, castsAlike))
        ++m_casterVersion;
    m_parts = std::move(parts);
    m_objects = objects;
}

void GpuScene::prepareCasters()
{
    std::map<GpuMesh*, const Mesh*> missing;
    for (const GpuPart& part : m_parts)
        if (part.gpu->casters.empty() && isSolid(*part.material))
            missing[part.gpu.get()] = part.mesh.get();
    if (missing.empty())
        return;
    const std::vector<std::pair<GpuMesh*, const Mesh*>> meshes(missing.begin(), missing.end());
    std::vector<std::vector<CasterPiece>> pieces(meshes.size());
    tbb::parallel_for(size_t{0}, meshes.size(), [&](size_t i) { pieces[i] = casterPiecesOf(*meshes[i].second); });
    for (size_t i = 0; i < meshes.size(); ++i) {
        for (const CasterPiece& piece : pieces[i]) {
            GpuMesh::Caster& caster = meshes[i].first->casters.emplace_back(GlVertices(), piece.levels, piece.bounds);
            caster.vertices.addAttribute(0, piece.positions);
            caster.vertices.setIndices(std::as_bytes(std::span(piece.indices)));
        }
    }
}

Program& GpuScene::usePaint(const char* fragment, const GpuPart& part, bool classic)
{
    const Material& material = *part.material;
    Program& program = m_programs.use({"mesh.vert",
                                       fragment,
                                       {{"classic", classic},
                                        {"hasVertexColors", !part.mesh->colors.empty()},
                                        {"hasColorMap", bool(material.colorTexture)},
                                        {"hasFinishMap", bool(material.metallicRoughnessTexture)},
                                        {"hasNormalMap", material.normalTexture && !part.mesh->uvs.empty()},
                                        {"hasEmissiveMap", bool(material.emissiveTexture)},
                                        {"hasTransmissionMap", bool(material.transmissionTexture)},
                                        {"hasShadeMap", bool(material.diffuseTransmissionTexture)},
                                        {"hasShadeColorMap", bool(material.diffuseTransmissionColorTexture)},
                                        {"isShade", material.diffuseTransmission > 0},
                                        {"isSolidGlass", material.isGlass() && *part.gpu->isClosed},
                                        {"isCutOut", material.alphaMode == AlphaMode::Mask},
                                        {"isBlended", material.alphaMode == AlphaMode::Blend},
                                        {"isTranslucent", material.isTranslucent()}}});
    program.set("baseColor", vec4(material.color, material.alpha));
    program.set("roughness", material.roughness);
    program.set("metallic", material.metallic);
    program.set("specular", material.specular);
    program.set("shininess", material.shininess.value_or(-1));
    program.set("transmission", material.transmission);
    program.set("shade", material.diffuseTransmission);
    program.set("shadeColor", vec3(material.diffuseTransmissionColor));
    program.set("alphaCutoff", material.alphaCutoff);
    program.set("normalScale", material.normalScale);
    program.set("emissive", vec3(material.emissive));

    const auto setMap = [&](const std::string& name, const Texture& texture, bool isSrgb) {
        if (!texture)
            return;
        const GlTexture& image = m_textures.ofImage(texture.image, isSrgb);
        image.set(GL_TEXTURE_WRAP_S, wrapMode(texture.wrapU));
        image.set(GL_TEXTURE_WRAP_T, wrapMode(texture.wrapV));
        program.set(name + "Map", image);
        program.setMatrix(name + "Mapping", texture.transform);
    };
    setMap("color", material.colorTexture, true);
    setMap("finish", material.metallicRoughnessTexture, false);
    setMap("normal", material.normalTexture, false);
    setMap("emissive", material.emissiveTexture, true);
    setMap("transmission", material.transmissionTexture, false);
    setMap("shade", material.diffuseTransmissionTexture, false);
    setMap("shadeColor", material.diffuseTransmissionColorTexture, true);
    return program;
}

} // namespace lampwright
