#pragma once

#include <memory>

namespace lampwright {

/// An OpenGL 4.1 context on an instance of the driver that nothing else uses.
///
/// Mesa 22's llvmpipe reads the work lists of all contexts on one display connection without a lock, and can crash when
/// two threads draw at once. A connection of its own keeps the engine apart from the window and from other engines.
class PrivateDriver {
public:
    /// Null where there is no GLX.
    static std::unique_ptr<PrivateDriver> open();

    virtual ~PrivateDriver() = default;
    virtual void makeCurrent() = 0;
};

} // namespace lampwright
