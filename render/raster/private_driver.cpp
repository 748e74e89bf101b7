#include "render/raster/private_driver.h"

#ifdef LAMPWRIGHT_HAS_GLX

#include <array>

#include <GL/glx.h>

namespace lampwright {
namespace {

class GlxDriver : public PrivateDriver {
public:
    GlxDriver()
    {
        const auto create = reinterpret_cast<PFNGLXCREATECONTEXTATTRIBSARBPROC>(
            glXGetProcAddress(reinterpret_cast<const GLubyte*>("glXCreateContextAttribsARB")));
        int count = 0;
        GLXFBConfig* configs =
            m_display ? glXChooseFBConfig(m_display, DefaultScreen(m_display), nullptr, &count) : nullptr;
        const std::array version{GLX_CONTEXT_MAJOR_VERSION_ARB, 4, GLX_CONTEXT_MINOR_VERSION_ARB, 1, 0};
        if (count > 0)
            m_context = create(m_display, configs[0], nullptr, True, version.data());
        XFree(static_cast<void*>(configs));
    }

    ~GlxDriver() override
    {
        if (m_context && glXGetCurrentContext() == m_context)
            glXMakeContextCurrent(m_display, None, None, nullptr);
        if (m_context)
            glXDestroyContext(m_display, m_context);
        if (m_display)
            XCloseDisplay(m_display);
    }

    bool isOpen() const { return m_context != nullptr; }

    void makeCurrent() override
    {
        if (glXGetCurrentContext() != m_context)
            glXMakeContextCurrent(m_display, None, None, m_context);
    }

private:
    ::Display* m_display = XOpenDisplay(nullptr);
    GLXContext m_context = nullptr;
};

} // namespace

std::unique_ptr<PrivateDriver> PrivateDriver::open()
{
    auto driver = std::make_unique<GlxDriver>();
    return driver->isOpen() ? std::move(driver) : nullptr;
}

} // namespace lampwright

#else

std::unique_ptr<lampwright::PrivateDriver> lampwright::PrivateDriver::open()
{
    return nullptr;
}

#endif
