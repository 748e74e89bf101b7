#pragma once

#include "render/raster/shadow_tracer.h"

namespace lampwright {

/// How much of one light gets to each cached surface, found with rays. It holds for any colour or dimmer, and is kept
/// compressed, so that hundreds of lights can have one.
class ShadowMask {
public:
    /// `samples` is the number of rays for each pixel of a penumbra. Throws Cancelled.
    ShadowMask(const Receivers& receivers, const Emitter& emitter, int samples, VisibilityWorkspace& workspace,
               const std::stop_token& stop);
    /// One that lets all light through.
    ShadowMask(Emitter emitter, const ivec2& size, bool isColored)
        : m_emitter(std::move(emitter)), m_size(size), m_isColored(isColored)
    {
    }

    /// As it is mounted.
    const Emitter& emitter() const { return m_emitter; }

    /// As light.frag reads it.
    GlTexture upload() const;

private:
    QByteArray filledWith(char byte) const;

    Emitter m_emitter;
    ivec2 m_size;
    bool m_isColored;        ///< Only glass tints a shadow.
    QByteArray m_compressed; ///< Empty where nothing is shaded.
};

} // namespace lampwright
