#include "render/raster/shadow_mask.h"

#include "render/raster/shadow_tracer.h"

namespace lampwright {

ShadowMask::ShadowMask(const Receivers& receivers, const Emitter& emitter, int samples, const std::stop_token& stop)
    : ShadowMask(receivers.size(), receivers.size().y > receivers.layerStride())
{
    if (!emitter.shadows)
        return;
    QByteArray bytes = allLit();
    const int channels = m_isColored ? 3 : 1;
    // The square root spends the byte's steps on the dark end, where the eye sees them.
    for (char* out = bytes.data(); const vec3& pixel : traceVisibility(receivers, emitter, samples, stop))
        for (int channel = 0; channel < channels; ++channel)
            *out++ = static_cast<char>(static_cast<int>(255 * std::sqrt(pixel[channel]) + 0.5F));
    m_compressed = qCompress(bytes, 1);
}

QByteArray ShadowMask::allLit() const
{
    return {static_cast<qsizetype>(m_size.x) * m_size.y * (m_isColored ? 3 : 1), '\xFF'};
}

GlTexture ShadowMask::upload() const
{
    const QByteArray bytes = m_compressed.isEmpty() ? allLit() : qUncompress(m_compressed);
    GlTexture texture(m_size, m_isColored ? rgbBytes : greyBytes, bytes.constData());
    if (!m_isColored) {
        texture.set(GL_TEXTURE_SWIZZLE_G, GL_RED);
        texture.set(GL_TEXTURE_SWIZZLE_B, GL_RED);
    }
    return texture;
}

} // namespace lampwright
