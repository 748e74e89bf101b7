#include "render/raster/sky_pass.h"

namespace lampwright {

bool SkyPass::update(Programs& programs, const Surfaces& surfaces, Background background)
{
    m_images.resize(background.layers.size());
    if (background.layers.empty() || m_drawn == background)
        return !background.layers.empty();
    m_texture.ensure(surfaces.pictureSize(), rgbaFloats);
    for (size_t i = 0; const auto& [sky, weight] : background.layers) {
        Image& image = m_images[i];
        if (std::exchange(image.map, sky.map) != sky.map) {
            const std::shared_ptr<const Picture> picture = sky.map->picture();
            image.texture.write(picture->size, {GL_RGB32F, GL_RGB, GL_FLOAT}, picture->pixels.data());
            image.texture.filterLinearly();
            image.texture.set(GL_TEXTURE_WRAP_S, GL_REPEAT);
        }
        Program& program = programs.use({"screen.vert", "sky.frag"});
        surfaces.bindTo(program);
        program.set("panorama", image.texture);
        program.set("weight", weight);
        program.setMatrix("cameraToPanorama", transpose(sky.turn) * glm::mat3(surfaces.projection().aim.axes()));
        drawInto({&m_texture}, nullptr, i++ == 0 ? Blend::Replace : Blend::Add);
        cover();
    }
    m_drawn = std::move(background);
    return true;
}

} // namespace lampwright
