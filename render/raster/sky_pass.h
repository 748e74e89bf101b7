#pragma once

#include "render/lights/background.h"
#include "render/raster/surfaces.h"

namespace lampwright {

/// The luminance of the skies behind the cached surfaces.
class SkyPass {
public:
    /// Costs nothing where it is as it was. Returns whether any sky shows.
    bool update(Programs& programs, const Surfaces& surfaces, Background background);
    /// For when the surfaces have changed.
    void restart() { m_drawn.reset(); }
    const GlTexture& texture() const { return m_texture; }

private:
    struct Image {
        std::shared_ptr<const SkyMap> map;
        GlTexture texture;
    };

    std::optional<Background> m_drawn;
    std::vector<Image> m_images; ///< One for each layer.
    GlTexture m_texture;
};

} // namespace lampwright
