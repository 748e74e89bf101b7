#include "render/raster/gl.h"

#include "render/raster/core_format.h"
#include "render/scene/error.h"

#include <QOffscreenSurface>

namespace lampwright {
namespace {

QOpenGLFunctions_4_1_Core*& currentFunctions()
{
    thread_local QOpenGLFunctions_4_1_Core* functions = nullptr;
    return functions;
}

// Textures are bound here to be changed, so that what programs sample stays as it is.
void bindForEditing(GLuint texture)
{
    constexpr GLenum spareUnit = GL_TEXTURE0 + 31;
    gl().glActiveTexture(spareUnit);
    gl().glBindTexture(GL_TEXTURE_2D, texture);
}

} // namespace

std::unique_ptr<QOffscreenSurface> makeOffscreenSurface()
{
    auto surface = std::make_unique<QOffscreenSurface>();
    surface->setFormat(coreFormat());
    surface->create();
    return surface;
}

GlContext::GlContext(QOffscreenSurface& surface) : m_surface(surface)
{
    m_context.setFormat(coreFormat());
    m_context.setShareContext(QOpenGLContext::globalShareContext());
    if (!m_context.create() || !m_context.makeCurrent(&surface) || !m_functions.initializeOpenGLFunctions())
        throw Error("Lampwright needs OpenGL 4.1, which this display's graphics driver does not offer. Update the "
                    "driver or, on Linux, set LIBGL_ALWAYS_SOFTWARE=1 to draw without one.");
    if (QByteArrayView(m_functions.glGetString(GL_RENDERER)).startsWith("llvmpipe"))
        m_privateDriver = PrivateDriver::open();
    makeCurrent();
    gl().glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl().glDisable(GL_DITHER);
}

GlContext::~GlContext()
{
    m_functions.glFinish(); // Letting go would wait for the same work, but under a lock that the window needs.
    if (!m_privateDriver)
        m_context.doneCurrent();
    currentFunctions() = nullptr;
}

bool GlContext::sharesWithWindows() const
{
    return !m_privateDriver && m_context.shareContext();
}

void GlContext::makeCurrent()
{
    QOpenGLContext* current = QOpenGLContext::currentContext();
    if (m_privateDriver) {
        if (current)
            current->doneCurrent();
        m_privateDriver->makeCurrent();
    } else if (current != &m_context) {
        m_context.makeCurrent(&m_surface);
    }
    currentFunctions() = &m_functions;
    if (!m_framebuffer)
        gl().glGenFramebuffers(1, &m_framebuffer);
    gl().glBindFramebuffer(GL_FRAMEBUFFER, m_framebuffer);
}

QOpenGLFunctions_4_1_Core& gl()
{
    return *currentFunctions();
}

GlTexture::GlTexture(const ivec2& size, const TexelFormat& format, const void* texels)
    : m_size(size), m_internalFormat(format.internal)
{
    gl().glGenTextures(1, m_name.address());
    bindForEditing(name());
    // With one level declared, drivers set no memory aside for mipmaps.
    set(GL_TEXTURE_MAX_LEVEL, 0);
    set(GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    set(GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    set(GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    set(GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl().glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format.internal), size.x, size.y, 0, format.channels,
                      format.type, texels);
    if (const GLenum error = gl().glGetError(); error != GL_NO_ERROR)
        throw Error(QString("The graphics driver cannot hold a picture of %1 × %2 pixels (OpenGL error 0x%3).")
                        .arg(size.x)
                        .arg(size.y)
                        .arg(error, 0, 16));
}

void GlTexture::ensure(const ivec2& size, const TexelFormat& format)
{
    if (size != m_size || format.internal != m_internalFormat)
        *this = GlTexture(size, format);
}

void GlTexture::write(const ivec2& size, const TexelFormat& format, const void* texels)
{
    ensure(size, format);
    writePart({0, 0}, size, format, texels);
}

void GlTexture::writePart(const ivec2& corner, const ivec2& size, const TexelFormat& format, const void* texels) const
{
    bindForEditing(name());
    gl().glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, size.x, size.y, format.channels, format.type, texels);
}

void GlTexture::set(GLenum parameter, GLint value) const
{
    bindForEditing(name());
    gl().glTexParameteri(GL_TEXTURE_2D, parameter, value);
}

void GlTexture::filterLinearly() const
{
    set(GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    set(GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

void GlTexture::generateMipmaps() const
{
    set(GL_TEXTURE_MAX_LEVEL, 32);
    set(GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    set(GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    gl().glGenerateMipmap(GL_TEXTURE_2D);
}

void GlTexture::read(GLenum channels, GLenum type, void* texels) const
{
    bindForEditing(name());
    gl().glGetTexImage(GL_TEXTURE_2D, 0, channels, type, texels);
}

void drawInto(std::initializer_list<const GlTexture*> targets, const GlTexture* depth, Blend blend)
{
    std::array<GLenum, 4> buffers{};
    ivec2 size = depth ? depth->size() : ivec2(0);
    for (GLenum slot = 0; slot < buffers.size(); ++slot) {
        const GlTexture* target = slot < targets.size() ? targets.begin()[slot] : nullptr;
        gl().glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + slot, target ? target->name() : 0, 0);
        buffers[slot] = target ? GL_COLOR_ATTACHMENT0 + slot : GL_NONE;
        if (target)
            size = target->size();
    }
    gl().glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth ? depth->name() : 0, 0);
    gl().glDrawBuffers(static_cast<GLsizei>(targets.size()), buffers.data());
    gl().glReadBuffer(GL_NONE);
    gl().glViewport(0, 0, size.x, size.y);
    depth ? gl().glEnable(GL_DEPTH_TEST) : gl().glDisable(GL_DEPTH_TEST);
    blend == Blend::Replace ? gl().glDisable(GL_BLEND) : gl().glEnable(GL_BLEND);
    blend == Blend::Multiply ? gl().glBlendFunc(GL_DST_COLOR, GL_ZERO)
                             : gl().glBlendFunc(GL_ONE, blend == Blend::Over ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
}

void fill(const GlTexture& texture, const vec4& value)
{
    drawInto({&texture});
    gl().glClearBufferfv(GL_COLOR, 0, &value.x);
}

GlVertices::GlVertices()
{
    gl().glGenVertexArrays(1, m_array.address());
}

void GlVertices::upload(GLenum target, std::span<const std::byte> bytes)
{
    gl().glBindVertexArray(m_array.get());
    gl().glGenBuffers(1, m_buffers.emplace_back().address());
    gl().glBindBuffer(target, m_buffers.back().get());
    gl().glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
}

void GlVertices::draw(size_t firstIndex, size_t indexCount) const
{
    gl().glBindVertexArray(m_array.get());
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(firstIndex * sizeof(GLuint));
    gl().glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indexCount), GL_UNSIGNED_INT, offset);
}

void GlVertices::drawUnindexed(size_t vertexCount) const
{
    gl().glBindVertexArray(m_array.get());
    gl().glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertexCount));
}

void cover(const std::vector<vec2>& corners)
{
    GlVertices vertices;
    vertices.addAttribute(0, corners);
    vertices.drawUnindexed(corners.size());
}

} // namespace lampwright
