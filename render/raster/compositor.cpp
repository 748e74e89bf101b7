#include "render/raster/compositor.h"

#include "render/raster/backdrop.h"
#include "render/scene/color.h"

namespace lampwright {
namespace {

bool isMetered(const FrameRequest& request)
{
    return !request.scene.camera.exposure || request.view != View::Lit;
}

/// A plan in the editor has none, for it would be one flat colour.
Background skyBehind(const FrameRequest& request)
{
    const bool isHidden = request.view == View::Lux || (request.grid && request.scene.camera.orthographic);
    return isHidden ? Background() : Background(request.scene.lights, true);
}

std::vector<vec4> texelsOf(const GlTexture& texture)
{
    std::vector<vec4> texels(static_cast<size_t>(texture.size().x) * texture.size().y);
    texture.read(GL_RGBA, GL_FLOAT, texels.data());
    return texels;
}

} // namespace

void Compositor::warmUp(FrameRequest request)
{
    request.interacting = true;
    const GlTexture sum(tinySize, rgbaFloats);
    const GlTexture linear(tinySize, rgbaFloats);
    const GlTexture image(tinySize, rgbaBytes);
    const Display display{.view = request.view};
    for (size_t count = 0; count <= mostSumTextures; ++count) {
        compose(image, SumTextures(count, &sum), request, &display);
        if (isMetered(request) || std::ranges::any_of(request.scene.lights, &Light::visible))
            compose(linear, SumTextures(count, &sum), request, nullptr);
    }
}

void Compositor::restart(bool keepEdges)
{
    m_isBackdropCurrent = false;
    m_sky.restart();
    fixtures().dropTracing();
    if (!keepEdges)
        m_edgeCoverage = {};
}

void Compositor::compose(const GlTexture& target, const SumTextures& sums, const FrameRequest& request,
                         const Display* display, int stride, bool withSkyAndHaze)
{
    const bool luxView = request.view == View::Lux;
    const dvec3 ambient = request.scene.ambient.color * request.scene.ambient.illuminance;
    const bool hasSky = withSkyAndHaze && m_sky.update(m_programs, m_surfaces, skyBehind(request));
    std::vector<Switch> switches = m_traced.switches(request.interacting || stride > 1);
    switches.insert(switches.end(), {{"luxView", luxView},
                                     {"classic", request.scene.shading == Shading::Classic},
                                     {"showsDiffuse", request.shows(Term::Diffuse)},
                                     {"hasAmbient", !luxView && ambient != dvec3(0) && request.shows(Term::Ambient)},
                                     {"hasGlow", !luxView && m_surfaces.hasGlow() && request.shows(Term::All)},
                                     {"hasSky", hasSky},
                                     {"hasHaze", withSkyAndHaze && !m_haze.isEmpty()},
                                     {"hasGlass", m_surfaces.hasGlass()},
                                     {"toScreen", display != nullptr},
                                     {"inFalseColor", display && display->view != View::Lit},
                                     {"hasWorkLight", display && request.workLight},
                                     {"hasBackdrop", display && request.grid}});
    Program& program = useWithSums(m_programs, "composite.frag", sums, switches);
    m_surfaces.bindTo(program);
    m_traced.bindTo(program, m_surfaces);
    m_haze.bindTo(program, m_surfaces);
    program.set("backdrop", m_backdrop);
    program.set("sky", m_sky.texture());
    program.set("ambient", vec3(ambient));
    program.set("stride", static_cast<double>(stride));
    if (display) {
        program.set("exposure", gainOf(*display));
        program.set("scale", vec2(display->scale.top, display->scale.decades));
    }
    drawInto({&target});
    cover();
}

void Compositor::smooth(GlTexture& picture, GlTexture& spare, const TexelFormat& format)
{
    if (!m_edgeCoverage || picture.size() != m_surfaces.pictureSize())
        return;
    spare.ensure(picture.size(), format);
    Program& program = m_programs.use({"screen.vert", "smooth.frag", {{"toScreen", format.type != GL_FLOAT}}});
    program.set("picture", picture);
    program.set("coverage", m_edgeCoverage);
    drawInto({&spare});
    cover();
    std::swap(picture, spare);
}

std::vector<float> Compositor::luminances(const SumTextures& sums, const FrameRequest& request)
{
    const ivec2 size = m_surfaces.pictureSize();
    const int stride = std::max(1, std::min(size.x, size.y) / 90);
    const GlTexture samples(size / stride, rgbaFloats);
    std::vector<float> values;
    for (const bool withSkyAndHaze : {false, true}) {
        compose(samples, sums, request, nullptr, stride, withSkyAndHaze);
        values.clear();
        for (const vec4& texel : texelsOf(samples))
            values.push_back(luminance(vec3(texel)));
        if (std::ranges::max(values) > 0 || (skyBehind(request).layers.empty() && m_haze.isEmpty()))
            break;
    }
    return values;
}

Display Compositor::meter(const SumTextures& sums, const FrameRequest& request)
{
    const std::optional<double> exposure = request.scene.camera.exposure;
    Display display =
        meteredDisplay(request.view, exposure, isMetered(request) ? luminances(sums, request) : std::vector<float>());
    display.whiteBalance = request.scene.camera.whiteBalance;
    return display;
}

GlTexture& Compositor::shown(const SumTextures& sums, const FrameRequest& request, const Display& display, int stride)
{
    if (request.grid && !std::exchange(m_isBackdropCurrent, true))
        drawBackdrop(m_backdrop, m_programs, m_surfaces, request.scene.camera);
    m_image.ensure(max(m_surfaces.pictureSize() / stride, 1), rgbaBytes);
    compose(m_image, sums, request, &display, stride);
    smooth(m_image, m_spareImage, rgbaBytes);
    m_fixtures.drawOver(m_image, &display, stride, [&] { return luminances(sums, request); });
    return m_image;
}

QImage Compositor::image(const SumTextures& sums, const FrameRequest& request, const Display& display, int stride)
{
    const GlTexture& texture = shown(sums, request, display, stride);
    QImage image(texture.size().x, texture.size().y, QImage::Format_RGBX8888);
    texture.read(GL_RGBA, GL_UNSIGNED_BYTE, image.bits());
    return image;
}

Picture Compositor::picture(const SumTextures& sums, const FrameRequest& request, int stride)
{
    GlTexture linear(max(m_surfaces.pictureSize() / stride, 1), rgbaFloats);
    GlTexture spare;
    compose(linear, sums, request, nullptr, stride);
    smooth(linear, spare, rgbaFloats);
    m_fixtures.drawOver(linear, nullptr, stride, [&] { return luminances(sums, request); });
    const std::vector<vec4> texels = texelsOf(linear);
    return {linear.size(), {texels.begin(), texels.end()}};
}

Matte Compositor::matte()
{
    GlTexture covers(m_surfaces.pictureSize(), rgbaFloats);
    GlTexture spare;
    m_surfaces.bindTo(m_programs.use({"screen.vert", "matte.frag", {{"hasGlass", m_surfaces.hasGlass()}}}));
    drawInto({&covers});
    cover();
    smooth(covers, spare, rgbaFloats);
    // Blending leaves rounding where there should be all or nothing.
    const auto tidy = [](float part) { return part < 1e-5F ? 0 : part > 1 - 1e-5F ? 1 : part; };
    Matte matte;
    for (const vec4& texel : texelsOf(covers)) {
        matte.alpha.push_back(tidy(texel.x));
        matte.outline.push_back(tidy(texel.y));
    }
    matte.add(fixtures().spots());
    return matte;
}

} // namespace lampwright
