#pragma once

#include "ui/viewport/overlay/overlay.h"

#include <QOpenGLBuffer>
#include <QOpenGLFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

#include <map>

namespace lampwright {

/// Draws an Overlay: all its shapes in one call, and each image from a texture that lives while the image is in use.
/// Its OpenGL context must be current from construction to destruction.
class Presenter : private QOpenGLFunctions {
public:
    /// Throws Error without OpenGL 4.1.
    Presenter();
    ~Presenter();

    void present(const Overlay& overlay);

private:
    struct Upload {
        GLuint texture = 0;
        QSize size;
    };

    void dropUnusedUploads(const Overlay& overlay);
    void bindTexture(const QImage& image);
    void drawSprites(const std::vector<Overlay::Sprite>& sprites, const Overlay& overlay);
    void drawBound(const Overlay::Sprite& sprite, double height);
    void drawPrints(const Overlay& overlay);
    void drawShapes(const Overlay& overlay);

    QOpenGLShaderProgram m_imageProgram;
    QOpenGLShaderProgram m_printProgram;
    QOpenGLShaderProgram m_shapeProgram;
    QOpenGLVertexArrayObject m_vertexArray;
    QOpenGLBuffer m_vertices;
    std::map<qint64, Upload> m_uploads; ///< By QImage::cacheKey().
    std::vector<Upload> m_spare;        ///< During a paint, so that a new frame takes over the last one's texture.
};

} // namespace lampwright
