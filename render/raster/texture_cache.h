#pragma once

#include "render/lights/face_image.h"
#include "render/raster/gl.h"
#include "render/scene/photometry.h"

#include <QImage>

#include <map>

namespace lampwright {

/// The OpenGL copies of images and photometric tables. Each is dropped once nothing else holds its source.
class TextureCache {
public:
    const GlTexture& ofImage(const std::shared_ptr<const QImage>& image, bool isSrgb);
    /// Candela on an even grid, as emitter.glsl reads it.
    const GlTexture& ofPhotometry(const std::shared_ptr<const Photometry>& photometry);
    /// Its sums().
    const GlTexture& ofFace(const std::shared_ptr<const FaceImage>& image);
    void dropUnused();

private:
    struct Entry {
        std::weak_ptr<const void> source;
        GlTexture texture;
    };

    /// Without a texture if it is new.
    Entry& entryFor(const std::shared_ptr<const void>& source, bool isSrgb);

    std::map<std::pair<const void*, bool>, Entry> m_entries;
};

} // namespace lampwright
