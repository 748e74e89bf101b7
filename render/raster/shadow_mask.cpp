#include "render/raster/shadow_mask.h"

#include "render/raster/shadow_tracer.h"

namespace lampwright {

ShadowMask::ShadowMask(const Receivers& receivers, const Emitter& emitter, int samples, const std::stop_token& stop)
    : m_size(receivers.size()), m_isColored(receivers.size().y > receivers.layerStride())
{
    const int channels = m_isColored ? 3 : 1;
    QByteArray bytes(static_cast<qsizetype>(m_size.x) * m_size.y * channels, '\xFF');
    if (emitter.shadows) {
        const std::vector<vec3> visibility = traceVisibility(receivers, emitter, samples, stop);
        // The square root spends the byte's steps on the dark end, where the eye sees them.
        for (char* out = bytes.data(); const vec3& pixel : visibility)
            for (int channel = 0; channel < channels; ++channel)
                *out++ = static_cast<char>(static_cast<int>(255.49F * std::sqrt(pixel[channel]) + 0.25F));
    }
    m_compressed = qCompress(bytes, 1);
}

GlTexture ShadowMask::upload() const
{
    return makeMaskTexture(m_size, m_isColored, qUncompress(m_compressed).constData());
}

GlTexture makeMaskTexture(const ivec2& size, bool isColored, const char* bytes)
{
    GlTexture texture(size, isColored ? rgbBytes : greyBytes, bytes);
    if (!isColored) {
        texture.set(GL_TEXTURE_SWIZZLE_G, GL_RED);
        texture.set(GL_TEXTURE_SWIZZLE_B, GL_RED);
    }
    return texture;
}

} // namespace lampwright
