#pragma once

#include "render/raster/gl.h"
#include "render/raster/shared_picture.h"

#include <list>

namespace lampwright {

/// The engine's side of its SharedPictures.
class SharedPictures {
public:
    SharedPictures() = default;
    Q_DISABLE_COPY_MOVE(SharedPictures)
    ~SharedPictures();

    /// Takes the finished `picture`, and leaves in its place a texture that no frame holds any more, or none. Waits
    /// until the one before is drawn, so that work does not pile up.
    std::shared_ptr<SharedPicture> publish(GlTexture& picture);

private:
    struct Slot {
        GlTexture texture;
        std::shared_ptr<SharedPicture> picture = std::make_shared<SharedPicture>();
    };

    std::list<Slot> m_slots;
    GLsync m_lastDrawn = nullptr;
};

} // namespace lampwright
