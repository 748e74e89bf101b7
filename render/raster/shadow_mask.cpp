#include "render/raster/shadow_mask.h"

#include "render/rays/mounting.h"

namespace lampwright {

ShadowMask::ShadowMask(const Receivers& receivers, const Emitter& emitter, int samples, VisibilityWorkspace& workspace,
                       const std::stop_token& stop)
    : ShadowMask(mounted(emitter, receivers.rays()), receivers.size(), receivers.size().y > receivers.layerStride())
{
    if (!emitter.shadows)
        return;
    QByteArray bytes = filledWith(0);
    const int channels = m_isColored ? 3 : 1;
    traceVisibility(
        receivers, m_emitter, samples, workspace, stop, [&, out = bytes.data()](size_t index, const vec3& seen) {
            // The square root spends the byte's steps on the dark end, where the eye sees them.
            for (int channel = 0; channel < channels; ++channel)
                out[index * channels + channel] = static_cast<char>(std::lrint(255 * std::sqrt(seen[channel])));
        });
    m_compressed = qCompress(bytes, 1);
}

QByteArray ShadowMask::filledWith(char byte) const
{
    return {static_cast<qsizetype>(m_size.x) * m_size.y * (m_isColored ? 3 : 1), byte};
}

GlTexture ShadowMask::upload() const
{
    const QByteArray bytes = m_compressed.isEmpty() ? filledWith('\xFF') : qUncompress(m_compressed);
    GlTexture texture(m_size, m_isColored ? rgbBytes : greyBytes, bytes.constData());
    if (!m_isColored) {
        texture.set(GL_TEXTURE_SWIZZLE_G, GL_RED);
        texture.set(GL_TEXTURE_SWIZZLE_B, GL_RED);
    }
    return texture;
}

} // namespace lampwright
