#pragma once

#include "render/scene/geometry.h"

#include <qopengl.h>

#include <functional>
#include <mutex>

namespace lampwright {

/// A finished frame that stays on the graphics card, in a texture that the engine's and the windows' contexts share.
class SharedPicture {
public:
    /// Calls `draw` with the texture, in order with the engine's work on it, or not at all if the engine has gone.
    /// Needs a current context that shares with the engine's.
    void use(const std::function<void(GLuint texture, const ivec2& size)>& draw);

private:
    friend class SharedPictures;

    std::mutex m_mutex;
    GLuint m_texture = 0;
    ivec2 m_size{0};
    GLsync m_lastUse = nullptr; ///< Whoever takes it next waits for this.
};

} // namespace lampwright
