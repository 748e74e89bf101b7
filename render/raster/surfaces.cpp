#include "render/raster/surfaces.h"

#include <glm/ext.hpp>

namespace lampwright {
namespace {

constexpr size_t trianglesPerFlush = 20'000;
constexpr size_t mostKeptMasks = 16;

/// Upside down, so that row 0 of every texture is the top of the picture.
dmat4 cameraToClip(const Camera& camera, const Projection& projection, const Box& scene)
{
    const Box seen = scene.transformed(projection.view());
    const double distance = length(camera.target - camera.position);
    const double furthest = seen.isEmpty() || seen.min.z >= 0 ? distance : -1.01 * seen.min.z;
    const dvec2 half = projection.halfExtent;
    if (projection.orthographic)
        return glm::ortho(-half.x, half.x, half.y, -half.y, 0.0, furthest);
    const double nearest = std::max(
        {std::min(0.01 * distance, 0.002 * furthest), 1e-6 * furthest, seen.isEmpty() ? 0 : -0.9 * seen.max.z});
    return glm::frustum(-half.x * nearest, half.x * nearest, half.y * nearest, -half.y * nearest, nearest, furthest);
}

/// Where it rests on a solid surface, it would fight that for the pixels.
void bringGlassForward()
{
    gl().glEnable(GL_POLYGON_OFFSET_FILL);
    gl().glPolygonOffset(-0.05F, -8);
}

void ensureIf(bool needed, GlTexture& texture, const ivec2& size, const TexelFormat& format)
{
    if (needed)
        texture.ensure(size, format);
    else
        texture = {};
}

} // namespace

void Surfaces::draw(const Camera& camera, const ivec2& pictureSize, Shading shading,
                    const std::function<void()>& meanwhile)
{
    m_projection = Projection(camera, pictureSize);
    m_cameraToClip = cameraToClip(camera, m_projection, m_scene.bounds());
    m_masks.clear();
    m_classic = shading == Shading::Classic;
    const ivec2 padded = (pictureSize + tileSize - 1) / tileSize * tileSize;
    m_layerStride = padded.y;
    const ivec2 layers(padded.x, padded.y * (m_scene.hasGlass() ? 2 : 1));
    m_packed.ensure(layers, rgbaWords);
    m_faceNormals.ensure(layers, rgbaBytes);
    m_depth.ensure(layers, depthFloats);
    ensureIf(m_scene.hasGlow(), m_glow, layers, rgbaFloats);
    ensureIf(m_scene.hasShades(), m_shades, layers, rgbaBytes);
    ensureIf(m_scene.hasGlass(), m_glassTint, layers, rgbaBytes);

    if (m_glow)
        fill(m_glow);
    drawIntoCache();
    const std::array<GLuint, 4> nothing{};
    gl().glClearBufferuiv(GL_COLOR, 0, nothing.data());
    gl().glClear(GL_DEPTH_BUFFER_BIT);
    drawParts("surface.frag", false, 0);
    if (m_glassTint)
        drawGlass();
    measureTiles(meanwhile);
}

void Surfaces::drawIntoCache()
{
    drawInto({&m_packed, &m_faceNormals, m_glow ? &m_glow : nullptr, m_shades ? &m_shades : nullptr}, &m_depth);
}

void Surfaces::drawGlass()
{
    bringGlassForward();
    fill(m_glassTint, vec4(1));
    drawInto({&m_glassTint}, &m_depth, Blend::Multiply);
    gl().glDepthMask(GL_FALSE);
    drawParts("glass_tint.frag", true, 0);
    gl().glDepthMask(GL_TRUE);

    drawIntoCache();
    const int width = size().x;
    gl().glBlitFramebuffer(0, 0, width, m_layerStride, 0, m_layerStride, width, 2 * m_layerStride, GL_DEPTH_BUFFER_BIT,
                           GL_NEAREST);
    drawParts("surface.frag", true, m_layerStride);
    gl().glDisable(GL_POLYGON_OFFSET_FILL);
}

const GlTexture& Surfaces::maskOf(const QList<Id>& objects) const
{
    for (const auto& [known, mask] : m_masks)
        if (known == objects)
            return mask;
    if (m_masks.size() == mostKeptMasks)
        m_masks.erase(m_masks.begin());
    const GlTexture& mask = m_masks.emplace_back(objects, GlTexture(size(), greyBytes)).second;
    fill(mask);
    drawInto({&mask}, &m_depth);
    GLint usualTest = GL_LESS;
    gl().glGetIntegerv(GL_DEPTH_FUNC, &usualTest);
    gl().glDepthFunc(GL_EQUAL);
    drawParts("mark.frag", false, 0, &objects);
    if (m_glassTint) {
        bringGlassForward();
        drawParts("mark.frag", true, m_layerStride, &objects);
        gl().glDisable(GL_POLYGON_OFFSET_FILL);
    }
    gl().glDepthFunc(usualTest);
    return mask;
}

void Surfaces::drawParts(const char* fragment, bool translucent, int firstRow, const QList<Id>* only) const
{
    const dmat4 view = m_projection.view();
    const dmat4 worldToClip = m_cameraToClip * view;
    // Near to far, by their far sides, so that the depth test spares most shading and walls come last.
    std::vector<std::pair<double, const GpuPart*>> order;
    for (const GpuPart& part : m_scene.parts())
        if (!part.isHidden && (!only || only->contains(part.object)) && part.material->isTranslucent() == translucent &&
            isInView(part.worldBounds, worldToClip))
            order.emplace_back(m_projection.depthOf(part.worldBounds.centre()) + part.worldBounds.radius(), &part);
    std::ranges::sort(order);

    gl().glViewport(0, firstRow, pictureSize().x, pictureSize().y);
    const vec4 cut(m_projection.cut.value_or(dvec4(0, 0, 0, 1)) * inverse(view));
    if (m_projection.cut)
        gl().glEnable(GL_CLIP_DISTANCE0);
    size_t queued = 0;
    for (const auto& [depth, part] : order) {
        // A software driver can then fill pixels while it sets up the next triangles.
        if (queued > trianglesPerFlush) {
            gl().glFlush();
            queued = 0;
        }
        queued += part->mesh->triangles.size();
        const dmat4 toCamera = view * part->transform;
        const dmat3 linear(toCamera);
        Program& program = m_scene.usePaint(fragment, *part, m_classic);
        program.setTransform("toClip", m_cameraToClip * toCamera);
        program.setTransform("toCamera", toCamera);
        program.setMatrix("normalToCamera", inverseTranspose(linear / part->stretch));
        program.set("perspective", m_projection.orthographic ? 0.0 : 1.0);
        program.set("cut", cut);
        if (part->mesh->cutaway) {
            gl().glEnable(GL_CULL_FACE);
            gl().glFrontFace(determinant(linear) > 0 ? GL_CW : GL_CCW);
        }
        part->gpu->vertices.draw(0, 3 * part->mesh->triangles.size());
        gl().glDisable(GL_CULL_FACE);
    }
    gl().glDisable(GL_CLIP_DISTANCE0);
}

void Surfaces::bindTo(Program& program) const
{
    const dvec2 step = 2.0 * m_projection.halfExtent / m_projection.size;
    const dvec2 first = step / 2.0 - m_projection.halfExtent;
    program.set("surfaces", m_packed);
    program.set("faceNormals", m_faceNormals);
    program.set("glow", m_glow);
    program.set("shades", m_shades);
    program.set("glassTint", m_glassTint);
    program.set("layerStride", static_cast<double>(m_layerStride));
    program.set("pixelToPlane", vec4(step.x, -step.y, first.x, -first.y));
    program.set("perspective", m_projection.orthographic ? 0.0 : 1.0);
}

void Surfaces::measureTiles(const std::function<void()>& meanwhile)
{
    const ivec2 count = size() / tileSize;
    m_stripMeasures.ensure({count.x * tileStrips, count.y}, rgbaWords);
    drawInto({&m_stripMeasures});
    bindTo(m_programs.use({"screen.vert", "tiles.frag"}));
    cover();
    gl().glFlush();
    meanwhile();
    std::vector<TileMeasure> strips(static_cast<size_t>(count.x) * count.y * tileStrips);
    m_stripMeasures.read(GL_RGBA_INTEGER, GL_UNSIGNED_INT, strips.data());
    m_tiles = Tiles(m_projection, count, m_layerStride / tileSize, strips);
}

std::vector<SurfaceSample> Surfaces::read() const
{
    const size_t count = static_cast<size_t>(size().x) * size().y;
    std::vector<vec4> packed(count);
    std::vector<glm::u8vec4> normals(count);
    m_packed.read(GL_RGBA_INTEGER, GL_UNSIGNED_INT, packed.data());
    m_faceNormals.read(GL_RGBA, GL_UNSIGNED_BYTE, normals.data());
    const glm::mat3 toWorld(transpose(dmat3(m_projection.view())));
    std::vector<SurfaceSample> samples(count);
    for (size_t i = 0; i < count; ++i)
        samples[i] = {packed[i].x, toWorld * (vec3(normals[i]) / 127.5F - 1.0F)};
    return samples;
}

} // namespace lampwright
