#pragma once

#include "render/scene/camera.h"

#include <QColor>
#include <QImage>

#include <vector>

namespace lampwright {

struct Frame;
class SharedPicture;

/// Points in world space, joined in order.
using Path = std::vector<dvec3>;

/// centre + cos t · first + sin t · second, for t from 0 to `sweep` radians.
Path arcPath(const dvec3& centre, const dvec3& first, const dvec3& second, double sweep = 2 * pi);
/// A closed rectangle that faces along `aim`.
Path rectanglePath(const dvec3& centre, const Aim& aim, const dvec2& size);
/// The part of a line that is in or near the picture, in pixels.
std::optional<std::array<dvec2, 2>> projectedLine(const Projection& projection, const dvec3& from, const dvec3& to);

QColor faded(QColor color, double opacity);

struct Stroke {
    QColor color;
    double width = 1.25; ///< Pixels.
    bool halo = true;    ///< A dark edge, which keeps it visible on a bright picture.
};

/// What the viewport shows, collected for one paint: pictures at the bottom, then shapes, then labels and images.
/// A dvec3 is a point in the world; a dvec2 is a logical pixel. Shapes are never hidden by the scene's surfaces.
class Overlay {
public:
    /// A pixel is inked where |length(local) - ring| < halfWidth, which makes lines, discs, rings and fills alike.
    struct Vertex {
        vec2 position;
        vec2 local;
        float ring;
        float halfWidth;
        float halo;
        glm::u8vec4 color;
    };

    struct Sprite {
        QImage image;
        QRectF target;
        QRectF source{0, 0, 1, 1};             ///< As fractions of the image.
        std::shared_ptr<SharedPicture> shared; ///< In place of the image.
    };

    struct Print {
        QImage image;
        std::array<vec4, 4> corners; ///< In OpenGL's clip space, row by row.
        QColor ink;
    };

    Overlay(const Projection& projection, double pixelRatio) : m_projection(projection), m_pixelRatio(pixelRatio) {}

    bool hasMap = false; ///< Grids are coloured by another figure, which their lux would be taken for.

    const Projection& projection() const { return m_projection; }
    double pixelRatio() const { return m_pixelRatio; }

    /// An opaque picture from this camera, or the part of it from `left` to `right` (fractions of its width).
    void picture(const Frame& frame, double left = 0, double right = 1);
    /// A picture from another camera, over all shapes.
    void inset(const Frame& frame, const QRectF& place);

    /// What is drawn on a flat RGBA8888 image, in one colour and without its paper, under all shapes. `corners` run
    /// clockwise from its top left.
    void print(const QImage& image, const std::array<dvec3, 4>& corners, const QColor& ink);

    void stroke(const Path& path, const Stroke& stroke);
    void stroke(const std::vector<dvec2>& pixels, const Stroke& stroke);
    void dashes(const dvec3& from, const dvec3& to, const Stroke& stroke);
    /// Ends in a head at `to`.
    void arrow(const dvec3& from, const dvec3& to, const Stroke& stroke);
    /// A convex polygon. Its edges are not smoothed, so neighbours meet without a seam.
    void fill(const Path& polygon, const QColor& color);
    void disc(const dvec2& centre, double radius, const QColor& color, bool halo = true);
    void ring(const dvec2& centre, double radius, const Stroke& stroke);

    /// One line of plain text. `alignment` says which point of the label stands at `at`.
    void label(const dvec2& at, const QString& text, const QColor& color, Qt::Alignment alignment = Qt::AlignCenter,
               bool plate = true);
    /// Premultiplied, and shown at its own device pixel ratio. Keep the image between paints, and it is uploaded once.
    void image(const dvec2& topLeft, const QImage& image);

    const std::vector<Sprite>& pictures() const { return m_pictures; }
    const std::vector<Print>& prints() const { return m_prints; }
    const std::vector<Vertex>& triangles() const { return m_triangles; }
    const std::vector<Sprite>& images() const { return m_images; }

private:
    void addFan(const std::vector<dvec2>& pixels, const QColor& color);

    Projection m_projection;
    double m_pixelRatio;
    std::vector<Sprite> m_pictures;
    std::vector<Print> m_prints;
    std::vector<Vertex> m_triangles;
    std::vector<Sprite> m_images;
};

} // namespace lampwright
