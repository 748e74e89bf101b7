#pragma once

#include "render/raster/private_driver.h"
#include "render/scene/geometry.h"

#include <QOpenGLFunctions_4_1_Core>

#include <memory>
#include <span>
#include <utility>

class QOffscreenSurface;

// Owners of OpenGL objects. All of them live and die on the thread of one GlContext.

namespace lampwright {

/// Must be called on the GUI thread.
std::unique_ptr<QOffscreenSurface> makeOffscreenSurface();

/// An OpenGL 4.1 core context, current on the creating thread for as long as it lives.
class GlContext {
public:
    /// Throws Error where the driver is too old.
    explicit GlContext(QOffscreenSurface& surface);
    ~GlContext();

    /// Whether windows can draw its textures. That takes Qt::AA_ShareOpenGLContexts, and no PrivateDriver.
    bool sharesWithWindows() const;
    /// Needed after anything else on this thread has used OpenGL.
    void makeCurrent();

private:
    QOffscreenSurface& m_surface;
    QOpenGLContext m_context;
    QOpenGLFunctions_4_1_Core m_functions;
    std::unique_ptr<PrivateDriver> m_privateDriver; ///< Where set, it does the drawing in place of m_context.
    GLuint m_framebuffer = 0;
};

/// The functions of this thread's GlContext.
QOpenGLFunctions_4_1_Core& gl();

/// The name of an OpenGL object, which `Delete` frees.
template <auto Delete>
class GlName {
public:
    GlName() = default;
    GlName(GlName&& other) noexcept : m_name(std::exchange(other.m_name, 0)) {}
    GlName& operator=(GlName&& other) noexcept
    {
        std::swap(m_name, other.m_name);
        return *this;
    }
    ~GlName()
    {
        if (m_name)
            (gl().*Delete)(1, &m_name);
    }

    GLuint get() const { return m_name; }
    GLuint* address() { return &m_name; }

private:
    GLuint m_name = 0;
};

struct TexelFormat {
    GLenum internal;
    GLenum channels;
    GLenum type;
};

inline constexpr TexelFormat greyBytes{GL_R8, GL_RED, GL_UNSIGNED_BYTE};
inline constexpr TexelFormat rgbBytes{GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE};
inline constexpr TexelFormat rgbaBytes{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
inline constexpr TexelFormat srgbaBytes{GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};
inline constexpr TexelFormat greyFloats{GL_R32F, GL_RED, GL_FLOAT};
inline constexpr TexelFormat rgbaFloats{GL_RGBA32F, GL_RGBA, GL_FLOAT};
inline constexpr TexelFormat rgbaWords{GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
inline constexpr TexelFormat depthFloats{GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};

/// Unfiltered and clamped to its edges until told otherwise. Row 0 is the top of a picture.
class GlTexture {
public:
    GlTexture() = default;
    /// Throws Error where the driver cannot hold it.
    GlTexture(const ivec2& size, const TexelFormat& format, const void* texels = nullptr);

    explicit operator bool() const { return m_name.get() != 0; }
    GLuint name() const { return m_name.get(); }
    ivec2 size() const { return m_size; }

    /// Allocates anew unless the size and format already match.
    void ensure(const ivec2& size, const TexelFormat& format);
    /// As ensure(), and fills it.
    void write(const ivec2& size, const TexelFormat& format, const void* texels);
    void writePart(const ivec2& corner, const ivec2& size, const TexelFormat& format, const void* texels) const;
    void set(GLenum parameter, GLint value) const;
    void filterLinearly() const;
    void generateMipmaps() const;
    void read(GLenum channels, GLenum type, void* texels) const;

private:
    GlName<&QOpenGLFunctions_4_1_Core::glDeleteTextures> m_name;
    ivec2 m_size{0};
    GLenum m_internalFormat = 0;
};

/// For stand-in textures. It is no power of two, for which some drivers would compile a program anew.
inline constexpr ivec2 tinySize{3, 3};

enum class Blend { Replace, Add, Multiply, Over };

/// Directs drawing to the whole of these textures, with a depth test if there is a `depth`. Null targets are skipped.
void drawInto(std::initializer_list<const GlTexture*> targets, const GlTexture* depth = nullptr,
              Blend blend = Blend::Replace);

/// Sets every texel of a colour texture that is not of integers.
void fill(const GlTexture& texture, const vec4& value = vec4(0));

/// Vertex attributes and triangles.
class GlVertices {
public:
    GlVertices();

    template <typename Vector>
    void addAttribute(GLuint location, const std::vector<Vector>& values)
    {
        if (values.empty())
            return;
        upload(GL_ARRAY_BUFFER, std::as_bytes(std::span(values)));
        gl().glEnableVertexAttribArray(location);
        gl().glVertexAttribPointer(location, Vector::length(), GL_FLOAT, GL_FALSE, 0, nullptr);
    }
    void setIndices(std::span<const std::byte> indices) { upload(GL_ELEMENT_ARRAY_BUFFER, indices); }
    void draw(size_t firstIndex, size_t indexCount) const;
    void drawUnindexed(size_t vertexCount) const;

private:
    void upload(GLenum target, std::span<const std::byte> bytes);

    GlName<&QOpenGLFunctions_4_1_Core::glDeleteVertexArrays> m_array;
    std::vector<GlName<&QOpenGLFunctions_4_1_Core::glDeleteBuffers>> m_buffers;
};

/// Runs the current program over triangles with these corners in clip space; by default, over the whole target.
void cover(const std::vector<vec2>& corners = {{-1, -1}, {3, -1}, {-1, 3}});

} // namespace lampwright
