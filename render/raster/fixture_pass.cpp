#include "render/raster/fixture_pass.h"

namespace lampwright {

void FixturePass::upload(const SeenFixtures::Block& block)
{
    std::vector<vec4> glows(block.pixels.size());
    std::vector<glm::u8vec4> covers(block.pixels.size());
    for (size_t i = 0; const SeenFixtures::Pixel& pixel : block.pixels) {
        glows[i] = vec4(m_seen.glowOf(pixel), pixel.depth);
        covers[i++] = 255.0F * vec4(pixel.face, pixel.housing, pixel.shade, 0) + 0.5F;
    }
    // A new size of picture makes every block new.
    m_glows.ensure(m_surfaces.pictureSize(), rgbaFloats);
    m_covers.ensure(m_surfaces.pictureSize(), rgbaBytes);
    m_glows.writePart(block.corner, block.size, rgbaFloats, glows.data());
    m_covers.writePart(block.corner, block.size, rgbaBytes, covers.data());
}

void FixturePass::drawOver(const GlTexture& target, const Display* display, int stride,
                           const std::function<std::vector<float>()>& luminances)
{
    m_seen.sketch();
    // Shifted a little, so that no pixel's centre lies on an edge at any stride.
    const auto toClip = [&](const ivec2& pixel) {
        return (2.0F * vec2(pixel) - 0.5F) / vec2(stride * target.size()) - 1.0F;
    };
    std::vector<vec2> corners;
    m_seen.visitBlocks([&](const SeenFixtures::Block& block, bool isNew) {
        if (isNew)
            upload(block);
        const vec2 low = toClip(block.corner);
        const vec2 high = toClip(block.corner + block.size);
        corners.insert(corners.end(), {low, {high.x, low.y}, high, low, high, {low.x, high.y}});
    });
    if (corners.empty())
        return;
    const double housing = housingLuminance(luminances());
    Program& program = m_programs.use({"screen.vert",
                                       "fixtures.frag",
                                       {{"hasGlass", m_surfaces.hasGlass()},
                                        {"toScreen", display != nullptr},
                                        {"inFalseColor", display && display->view != View::Lit}}});
    m_surfaces.bindTo(program);
    program.set("glows", m_glows);
    program.set("covers", m_covers);
    program.set("housing", housing);
    program.set("stride", static_cast<double>(stride));
    if (display) {
        program.set("exposure", gainOf(*display));
        program.set("scale", vec2(display->scale.top, display->scale.decades));
    }
    drawInto({&target}, nullptr, Blend::Over);
    cover(corners);
}

} // namespace lampwright
