#include "render/raster/shadow_maps.h"

#include <glm/gtc/matrix_access.hpp>

namespace lampwright {
namespace {

constexpr double casterError = 0.5; // In texels; shadow.glsl allows for it.

size_t bytesOf(const ivec2& size)
{
    return sizeof(float) * size.x * size.y;
}

} // namespace

void ShadowMap::bindTo(Program& program, int slot, const Projection& camera) const
{
    const std::string index = '[' + std::to_string(slot) + ']';
    const double span = layout.furthest - layout.nearest;
    constexpr double rounding = 5e-7;
    dvec2 depthTerms(layout.furthest / span - rounding, -layout.furthest * layout.nearest / span);
    if (layout.kind == ShadowLayout::Kind::Parallel) {
        depthTerms = {-rounding, 1 / span};
        program.set("lightPosition" + index, vec3(camera.view() * dvec4(layout.origin, 1)));
        program.set("lightShape" + index, vec4(layout.cascade, 0));
    }
    program.set("shadowMaps" + index, depths);
    program.set("shadowDepthTerms" + index, vec2(depthTerms));
    program.set("shadowSetback" + index, layout.setback);
    program.set("shadowZoom" + index, layout.zoom);
    program.set("shadowTexel" + index, layout.texelSize());
    program.set("shadowResolution" + index, static_cast<double>(layout.resolution));
}

std::optional<ShadowLayout> ShadowMaps::layoutFor(Id light, const Emitter& emitter, const Surfaces& seen,
                                                  size_t lightCount) const
{
    if (!emitter.shadows)
        return {};
    if (emitter.isDistant())
        return sunShadowLayout(emitter, m_scene.bounds(), seen.projection().eye, seen.tiles().spheres());
    if (const ShadowLayout full = localShadowLayout(emitter, m_scene.bounds(), 1); isCurrent(light, full))
        return full;
    constexpr double typicalBytes = 4.5e6; // Between a cone's and a cube's, at full detail.
    const double affordable =
        std::sqrt(static_cast<double>(m_budget) / (typicalBytes * static_cast<double>(lightCount)));
    return localShadowLayout(emitter, m_scene.bounds(), affordable >= 1 ? 1 : affordable >= 0.5 ? 0.5 : 0.25);
}

const ShadowMap* ShadowMaps::find(Id light) const
{
    const auto found = m_maps.find(light);
    return found == m_maps.end() ? nullptr : &found->second;
}

bool ShadowMaps::isCurrent(Id light, const ShadowLayout& layout) const
{
    const ShadowMap* map = find(light);
    return map && map->casterVersion == m_scene.casterVersion() && map->layout == layout;
}

const ShadowMap& ShadowMaps::require(Id light, const ShadowLayout& layout)
{
    const bool wasCurrent = isCurrent(light, layout);
    ShadowMap& map = m_maps[light];
    map.usedAt = ++m_useCount;
    if (wasCurrent)
        return map;
    if (const ivec2 size = layout.cells() * layout.resolution; size != map.depths.size()) {
        m_bytes -= bytesOf(map.depths.size());
        map.depths = {};
        makeRoom(bytesOf(size));
        map.depths = GlTexture(size, depthFloats);
        m_bytes += bytesOf(size);
    }
    map.layout = layout;
    map.casterVersion = m_scene.casterVersion();
    map.drawnAt = ++m_drawCount;
    draw(map);
    return map;
}

void ShadowMaps::makeRoom(size_t needed)
{
    while (m_bytes + needed > m_budget && m_maps.size() > largestBatch) {
        const auto oldest = std::ranges::min_element(m_maps, {}, [](const auto& entry) { return entry.second.usedAt; });
        m_bytes -= bytesOf(oldest->second.depths.size());
        m_maps.erase(oldest);
    }
}

void ShadowMaps::draw(const ShadowMap& map)
{
    m_scene.prepareCasters();
    drawInto({}, &map.depths);
    gl().glClear(GL_DEPTH_BUFFER_BIT);
    // What is nearer than the map's range still casts a shadow, or a lamp would shine through the ceiling that holds
    // it.
    const bool keepsNearest = map.layout.kind != ShadowLayout::Kind::Parallel && map.layout.setback <= 0;
    if (keepsNearest)
        gl().glEnable(GL_DEPTH_CLAMP);
    const int side = map.layout.resolution;
    for (const ShadowLayout::Face& face : map.layout.faces()) {
        gl().glViewport(face.cell.x * side, face.cell.y * side, side, side);
        Program& solid = m_programs.use({"caster.vert", "caster.frag"});
        for (const GpuPart& part : m_scene.parts())
            if (isSolid(*part.material) && isInView(part.worldBounds, face.worldToClip))
                drawSolid(part, map.layout, face, solid);
        for (const GpuPart& part : m_scene.parts()) {
            if (isSolid(*part.material) || !isInView(part.worldBounds, face.worldToClip))
                continue;
            m_scene.usePaint("cutout.frag", part).setTransform("toClip", face.worldToClip * part.transform);
            part.gpu->vertices.draw(0, 3 * part.mesh->triangles.size());
        }
        gl().glFlush(); // A software driver can then fill this face while it sets up the next.
    }
    gl().glDisable(GL_DEPTH_CLAMP);
}

void ShadowMaps::drawSolid(const GpuPart& part, const ShadowLayout& layout, const ShadowLayout::Face& face,
                           Program& program)
{
    const dmat4 toClip = face.worldToClip * part.transform;
    program.setTransform("toClip", toClip);
    const dvec4 w = row(toClip, 3);
    const double texel = layout.texelSize() / (face.cell.x == 1 && layout.cascade.z > 0 ? layout.cascade.z : 1);
    for (const GpuMesh::Caster& caster : part.gpu->casters) {
        if (part.gpu->casters.size() > 1 && !isInView(caster.bounds, toClip))
            continue;
        const double nearestW = dot(w, dvec4(caster.bounds.centre(), 1)) - dot(abs(dvec3(w)), caster.bounds.size()) / 2;
        const double allowed = casterError * texel * std::max(nearestW, 0.0) / part.stretch;
        const auto level = std::ranges::upper_bound(caster.levels, allowed, {}, &CasterPiece::Level::error) - 1;
        caster.vertices.draw(level->firstIndex, level->indexCount);
    }
}

} // namespace lampwright
