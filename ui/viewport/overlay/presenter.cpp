#include "ui/viewport/overlay/presenter.h"

#include "render/raster/shared_picture.h"
#include "render/scene/error.h"
#include "ui/theme.h"

#include <QOpenGLContext>
#include <QVector4D>

#include <set>

namespace lampwright {
namespace {

void linkOverlayProgram(QOpenGLShaderProgram& program, const QString& name)
{
    if (!program.addCacheableShaderFromSourceFile(QOpenGLShader::Vertex, ":/shaders/" + name + ".vert") ||
        !program.addCacheableShaderFromSourceFile(QOpenGLShader::Fragment, ":/shaders/" + name + ".frag") ||
        !program.link())
        throw Error("The viewport needs OpenGL 4.1, which this graphics driver does not offer.");
}

/// Qt would pass over a misspelt name in silence.
int locationIn(const QOpenGLShaderProgram& program, const char* name)
{
    const int location = program.uniformLocation(name);
    if (location < 0)
        qFatal("The overlay's shader has no uniform called %s.", name);
    return location;
}

void bindOverlayProgram(QOpenGLShaderProgram& program, const Overlay& overlay)
{
    program.bind();
    program.setUniformValue(locationIn(program, "viewSize"),
                            QSizeF(overlay.projection().size.x, overlay.projection().size.y));
}

QVector4D uniformOf(const QRectF& rectangle)
{
    const vec4 values(rectangle.x(), rectangle.y(), rectangle.width(), rectangle.height());
    return {values.x, values.y, values.z, values.w};
}

} // namespace

Presenter::Presenter() : QOpenGLFunctions(QOpenGLContext::currentContext())
{
    linkOverlayProgram(m_imageProgram, "overlay_image");
    linkOverlayProgram(m_printProgram, "overlay_print");
    linkOverlayProgram(m_shapeProgram, "overlay_shape");
    m_vertexArray.create();
    m_vertices.create();
    m_vertices.setUsagePattern(QOpenGLBuffer::StreamDraw);

    using Vertex = Overlay::Vertex;
    const QOpenGLVertexArrayObject::Binder binder(&m_vertexArray);
    m_vertices.bind();
    m_shapeProgram.setAttributeBuffer(0, GL_FLOAT, offsetof(Vertex, position), 4, sizeof(Vertex));
    m_shapeProgram.setAttributeBuffer(1, GL_FLOAT, offsetof(Vertex, ring), 3, sizeof(Vertex));
    m_shapeProgram.setAttributeBuffer(2, GL_UNSIGNED_BYTE, offsetof(Vertex, color), 4, sizeof(Vertex));
    // Images read no attributes, but a driver may still check that the buffer holds their four vertices.
    m_vertices.allocate(4 * sizeof(Vertex));
    for (const int attribute : {0, 1, 2})
        m_shapeProgram.enableAttributeArray(attribute);
}

Presenter::~Presenter()
{
    for (const auto& [key, upload] : m_uploads)
        glDeleteTextures(1, &upload.texture);
}

void Presenter::present(const Overlay& overlay)
{
    const QOpenGLVertexArrayObject::Binder binder(&m_vertexArray);
    dropUnusedUploads(overlay);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    if (overlay.pictures().empty() || overlay.pictures().front().target.left() > 0) {
        glClearColor(theme::well.redF(), theme::well.greenF(), theme::well.blueF(), 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    drawSprites(overlay.pictures(), overlay);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    drawPrints(overlay);
    drawShapes(overlay);
    drawSprites(overlay.images(), overlay);
    for (const Upload& upload : std::exchange(m_spare, {}))
        glDeleteTextures(1, &upload.texture);
}

void Presenter::dropUnusedUploads(const Overlay& overlay)
{
    std::set<qint64> used;
    for (const auto* sprites : {&overlay.pictures(), &overlay.images()})
        for (const Overlay::Sprite& sprite : *sprites)
            used.insert(sprite.image.cacheKey());
    for (const Overlay::Print& print : overlay.prints())
        used.insert(print.image.cacheKey());
    std::erase_if(m_uploads, [&](const auto& entry) {
        if (!used.contains(entry.first))
            m_spare.push_back(entry.second);
        return !used.contains(entry.first);
    });
}

void Presenter::bindTexture(const QImage& image)
{
    Upload& upload = m_uploads[image.cacheKey()];
    if (upload.texture) {
        glBindTexture(GL_TEXTURE_2D, upload.texture);
        return;
    }
    const bool isRgba = image.format() == QImage::Format_RGBA8888 || image.format() == QImage::Format_RGBX8888;
    const QImage pixels = isRgba || image.format() == QImage::Format_RGB32
                              ? image
                              : image.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    const GLenum layout = isRgba ? GL_RGBA : GL_BGRA;
    if (const auto spare = std::ranges::find(m_spare, image.size(), &Upload::size); spare != m_spare.end()) {
        upload = *spare;
        m_spare.erase(spare);
        glBindTexture(GL_TEXTURE_2D, upload.texture);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image.width(), image.height(), layout, GL_UNSIGNED_BYTE,
                        pixels.constBits());
        return;
    }
    upload.size = image.size();
    glGenTextures(1, &upload.texture);
    glBindTexture(GL_TEXTURE_2D, upload.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width(), image.height(), 0, layout, GL_UNSIGNED_BYTE,
                 pixels.constBits());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Presenter::drawSprites(const std::vector<Overlay::Sprite>& sprites, const Overlay& overlay)
{
    bindOverlayProgram(m_imageProgram, overlay);
    for (const Overlay::Sprite& sprite : sprites) {
        if (sprite.shared) {
            sprite.shared->use([&](GLuint texture, const ivec2& size) {
                glBindTexture(GL_TEXTURE_2D, texture);
                drawBound(sprite, size.y / overlay.pixelRatio());
            });
        } else {
            bindTexture(sprite.image);
            drawBound(sprite, sprite.image.height() / overlay.pixelRatio());
        }
    }
}

/// `height` is the texture's, in logical pixels.
void Presenter::drawBound(const Overlay::Sprite& sprite, double height)
{
    const bool isScaled = std::abs(sprite.target.height() - height) >= 0.5;
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, isScaled ? GL_LINEAR : GL_NEAREST);
    m_imageProgram.setUniformValue(locationIn(m_imageProgram, "target"), uniformOf(sprite.target));
    m_imageProgram.setUniformValue(locationIn(m_imageProgram, "source"), uniformOf(sprite.source));
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void Presenter::drawPrints(const Overlay& overlay)
{
    for (const Overlay::Print& print : overlay.prints()) {
        const bool isNew = !m_uploads.contains(print.image.cacheKey());
        bindTexture(print.image);
        if (isNew)
            glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        m_printProgram.bind();
        m_printProgram.setUniformValueArray(locationIn(m_printProgram, "corners"), &print.corners[0].x, 4, 4);
        m_printProgram.setUniformValue(locationIn(m_printProgram, "ink"), print.ink);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
}

void Presenter::drawShapes(const Overlay& overlay)
{
    const int count = static_cast<int>(overlay.triangles().size());
    if (count == 0)
        return;
    bindOverlayProgram(m_shapeProgram, overlay);
    m_shapeProgram.setUniformValue(locationIn(m_shapeProgram, "pixelRatio"), static_cast<float>(overlay.pixelRatio()));
    m_vertices.bind();
    m_vertices.allocate(overlay.triangles().data(), count * static_cast<int>(sizeof(Overlay::Vertex)));
    glDrawArrays(GL_TRIANGLES, 0, count);
}

} // namespace lampwright
