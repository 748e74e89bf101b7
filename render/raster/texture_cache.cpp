#include "render/raster/texture_cache.h"

namespace lampwright {

TextureCache::Entry& TextureCache::entryFor(const std::shared_ptr<const void>& source, bool isSrgb)
{
    Entry& entry = m_entries[{source.get(), isSrgb}];
    if (entry.source.expired())
        entry = {source, {}};
    return entry;
}

const GlTexture& TextureCache::ofImage(const std::shared_ptr<const QImage>& image, bool isSrgb)
{
    GlTexture& texture = entryFor(image, isSrgb).texture;
    if (!texture) {
        texture = GlTexture({image->width(), image->height()}, isSrgb ? srgbaBytes : rgbaBytes, image->constBits());
        texture.generateMipmaps();
    }
    return texture;
}

const GlTexture& TextureCache::ofPhotometry(const std::shared_ptr<const Photometry>& photometry)
{
    GlTexture& texture = entryFor(photometry, false).texture;
    if (texture)
        return texture;
    // Steps of 0.25° and 1.25° fall on the angles at which makers measure, so filtering gives the file's own values.
    const ivec2 size(721, 289);
    std::vector<float> candela;
    candela.reserve(static_cast<size_t>(size.x) * size.y);
    for (int row = 0; row < size.y; ++row) {
        for (int column = 0; column < size.x; ++column) {
            const double gamma = std::clamp(column * 0.25, photometry->gammas.front(), photometry->gammas.back());
            candela.push_back(static_cast<float>(photometry->candelaAt(row * 1.25 - 180, gamma)));
        }
    }
    texture = GlTexture(size, greyFloats, candela.data());
    texture.filterLinearly();
    return texture;
}

const GlTexture& TextureCache::ofFace(const std::shared_ptr<const FaceImage>& image)
{
    GlTexture& texture = entryFor(image, false).texture;
    if (!texture) {
        texture = GlTexture(ivec2(FaceImage::side + 1), rgbaFloats, image->sums().data());
        texture.filterLinearly();
    }
    return texture;
}

void TextureCache::dropUnused()
{
    std::erase_if(m_entries, [](const auto& entry) { return entry.second.source.expired(); });
}

} // namespace lampwright
