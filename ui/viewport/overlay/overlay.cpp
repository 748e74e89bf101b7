#include "ui/viewport/overlay/overlay.h"

#include "render/raster/frame.h"
#include "ui/theme.h"

#include <QCache>
#include <QFontMetricsF>
#include <QGuiApplication>
#include <QPainter>

namespace lampwright {
namespace {

constexpr double inkMargin = 2; // Pixels round a shape for its smoothed edge and halo.

/// Homogeneous coordinates in which the picture spans -z to z each way.
dvec3 clipCoordinates(const Projection& projection, const dvec3& point)
{
    const dvec3 offset = point - projection.eye;
    return {dvec2(dot(offset, projection.aim.across), -dot(offset, projection.aim.up)) / projection.halfExtent,
            projection.orthographic ? 1 : projection.depthOf(point)};
}

dvec2 pixelOfClipped(const Projection& projection, const dvec3& clipped)
{
    return (dvec2(clipped) / std::max(clipped.z, 1e-12) + 1.0) * projection.size / 2.0;
}

// A little wider than the picture. Together they also cut away whatever is behind the camera.
const std::array<dvec3, 4> clipPlanes{{{1, 0, 1.1}, {-1, 0, 1.1}, {0, 1, 1.1}, {0, -1, 1.1}}};

Overlay::Vertex inkOf(const Stroke& stroke, double ring = 0)
{
    const QRgb rgb = stroke.color.rgba();
    return {.ring = static_cast<float>(ring),
            .halfWidth = static_cast<float>(stroke.width / 2),
            .halo = stroke.halo ? 0.45F : 0.0F,
            .color = {qRed(rgb), qGreen(rgb), qBlue(rgb), qAlpha(rgb)}};
}

void addQuad(std::vector<Overlay::Vertex>& triangles, Overlay::Vertex ink, const std::array<dvec2, 4>& corners,
             const std::array<dvec2, 4>& locals)
{
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
        ink.position = corners[corner];
        ink.local = locals[corner];
        triangles.push_back(ink);
    }
}

dvec2 sidewaysOf(const dvec2& from, const dvec2& to)
{
    const dvec2 along = to - from;
    return dvec2(-along.y, along.x) / std::max(length(along), 1e-9);
}

QImage labelImage(const QString& text, const QColor& color, bool plate, double pixelRatio)
{
    QFont font = QGuiApplication::font();
    font.setPixelSize(11);
    font.setWeight(plate ? QFont::Medium : QFont::DemiBold);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    const QFontMetricsF metrics(font);
    const QRectF box(0, 0, std::ceil(metrics.horizontalAdvance(text)) + 12, std::ceil(metrics.height()) + 4);
    QImage image((box.size() * pixelRatio).toSize(), QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    if (plate) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(faded(theme::well, 0.78));
        painter.drawRoundedRect(box, 4, 4);
    }
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, text);
    return image;
}

} // namespace

Path arcPath(const dvec3& centre, const dvec3& first, const dvec3& second, double sweep)
{
    const int steps = std::max(1, static_cast<int>(std::ceil(std::abs(sweep) / glm::radians(6.0))));
    Path path;
    for (int i = 0; i <= steps; ++i)
        path.push_back(centre + std::cos(sweep * i / steps) * first + std::sin(sweep * i / steps) * second);
    return path;
}

Path rectanglePath(const dvec3& centre, const Aim& aim, const dvec2& size)
{
    const dvec3 x = aim.across * size.x / 2.0;
    const dvec3 y = aim.up * size.y / 2.0;
    return {centre - x - y, centre + x - y, centre + x + y, centre - x + y, centre - x - y};
}

std::optional<std::array<dvec2, 2>> projectedLine(const Projection& projection, const dvec3& from, const dvec3& to)
{
    dvec3 a = clipCoordinates(projection, from);
    dvec3 b = clipCoordinates(projection, to);
    for (const dvec3& plane : clipPlanes) {
        const double sideA = dot(a, plane);
        const double sideB = dot(b, plane);
        if (sideA <= 0 && sideB <= 0)
            return {};
        if (sideA < 0 || sideB < 0)
            (sideA < 0 ? a : b) = mix(a, b, sideA / (sideA - sideB));
    }
    return std::array{pixelOfClipped(projection, a), pixelOfClipped(projection, b)};
}

QColor faded(QColor color, double opacity)
{
    color.setAlphaF(color.alphaF() * static_cast<float>(opacity));
    return color;
}

void Overlay::picture(const Frame& frame, double left, double right)
{
    // The field of view is vertical, so a picture from before a resize still fits by its height.
    const dvec2 size = m_projection.size;
    const double fitted = size.y * frame.size.x / frame.size.y;
    const double width = std::abs(fitted - size.x) < 0.01 * size.x ? size.x : fitted;
    m_pictures.push_back({frame.image,
                          {(size.x - width) / 2 + left * width, 0, (right - left) * width, size.y},
                          {left, 0, right - left, 1},
                          frame.shared});
}

void Overlay::inset(const Frame& frame, const QRectF& place)
{
    m_images.push_back({frame.image, place, {0, 0, 1, 1}, frame.shared});
}

void Overlay::print(const QImage& image, const std::array<dvec3, 4>& corners, const QColor& ink)
{
    const auto clipped = [&](size_t corner) {
        const dvec3 place = clipCoordinates(m_projection, corners[corner]);
        // That depth cuts away only what is behind the eye.
        return vec4(place.x, -place.y, place.z - 0.002, place.z);
    };
    m_prints.push_back({image, {clipped(0), clipped(1), clipped(3), clipped(2)}, ink});
}

void Overlay::stroke(const Path& path, const Stroke& stroke)
{
    std::vector<dvec2> run;
    for (size_t i = 1; i < path.size(); ++i) {
        const auto line = projectedLine(m_projection, path[i - 1], path[i]);
        if (!line)
            continue;
        if (run.empty() || run.back() != line->front())
            this->stroke(std::exchange(run, {line->front()}), stroke);
        run.push_back(line->back());
    }
    this->stroke(run, stroke);
}

void Overlay::stroke(const std::vector<dvec2>& pixels, const Stroke& stroke)
{
    const double reach = stroke.width / 2 + inkMargin;
    const Vertex ink = inkOf(stroke);
    for (size_t i = 1; i < pixels.size(); ++i) {
        const dvec2& from = pixels[i - 1];
        const dvec2& to = pixels[i];
        const dvec2 side = sidewaysOf(from, to);
        // Mitred joints neither gap nor overlap, so a translucent line is even.
        const auto mitre = [&](const dvec2& neighbour) {
            return reach * (dot(side, neighbour) > -0.5 ? (side + neighbour) / (1 + dot(side, neighbour)) : side);
        };
        const dvec2 start = mitre(i > 1 ? sidewaysOf(pixels[i - 2], from) : side);
        const dvec2 end = mitre(i + 1 < pixels.size() ? sidewaysOf(to, pixels[i + 1]) : side);
        addQuad(m_triangles, ink, {from + start, to + end, to - end, from - start},
                {{{0, reach}, {0, reach}, {0, -reach}, {0, -reach}}});
    }
}

void Overlay::dashes(const dvec3& from, const dvec3& to, const Stroke& stroke)
{
    const auto line = projectedLine(m_projection, from, to);
    if (!line)
        return;
    const auto [a, b] = *line;
    const int count = static_cast<int>(std::ceil(distance(a, b) / 9));
    for (int i = 0; i < count; ++i)
        this->stroke(std::vector{mix(a, b, (i + 0.2) / count), mix(a, b, (i + 0.8) / count)}, stroke);
}

void Overlay::arrow(const dvec3& from, const dvec3& to, const Stroke& stroke)
{
    const auto line = projectedLine(m_projection, from, to);
    if (!line)
        return;
    const auto [tail, tip] = *line;
    const double head = 5 + 3.5 * stroke.width;
    if (distance(tail, tip) < head)
        return;
    const dvec2 neck = tip - head * normalize(tip - tail);
    const dvec2 side = 0.36 * head * sidewaysOf(tail, tip);
    this->stroke(std::vector{tail, neck}, stroke);
    this->stroke(std::vector{tip, neck + side, neck - side, tip}, {stroke.color, 1, stroke.halo});
    addFan({tip, neck + side, neck - side}, stroke.color);
}

void Overlay::fill(const Path& polygon, const QColor& color)
{
    Path corners;
    for (const dvec3& point : polygon)
        corners.push_back(clipCoordinates(m_projection, point));
    for (const dvec3& plane : clipPlanes) {
        if (std::ranges::all_of(corners, [&](const dvec3& corner) { return dot(corner, plane) > 0; }))
            continue;
        Path kept;
        for (size_t i = 0; i < corners.size(); ++i) {
            const dvec3& next = corners[(i + 1) % corners.size()];
            const double side = dot(corners[i], plane);
            const double nextSide = dot(next, plane);
            if (side > 0)
                kept.push_back(corners[i]);
            if ((side > 0) != (nextSide > 0))
                kept.push_back(mix(corners[i], next, side / (side - nextSide)));
        }
        corners = std::move(kept);
    }
    std::vector<dvec2> pixels;
    for (const dvec3& corner : corners)
        pixels.push_back(pixelOfClipped(m_projection, corner));
    addFan(pixels, color);
}

void Overlay::addFan(const std::vector<dvec2>& pixels, const QColor& color)
{
    Vertex ink = inkOf({color, 4 * inkMargin, false});
    for (size_t i = 2; i < pixels.size(); ++i) {
        for (const dvec2& pixel : {pixels[0], pixels[i - 1], pixels[i]}) {
            ink.position = pixel;
            m_triangles.push_back(ink);
        }
    }
}

void Overlay::disc(const dvec2& centre, double radius, const QColor& color, bool halo)
{
    ring(centre, 0, {color, 2 * radius, halo});
}

void Overlay::ring(const dvec2& centre, double radius, const Stroke& stroke)
{
    const double reach = radius + stroke.width / 2 + inkMargin;
    const std::array<dvec2, 4> locals{{{-reach, -reach}, {reach, -reach}, {reach, reach}, {-reach, reach}}};
    addQuad(m_triangles, inkOf(stroke, radius),
            {centre + locals[0], centre + locals[1], centre + locals[2], centre + locals[3]}, locals);
}

void Overlay::label(const dvec2& at, const QString& text, const QColor& color, Qt::Alignment alignment, bool plate)
{
    static QCache<QString, QImage> cache(2048);
    const QString key = QString("%1 %2 %3 ").arg(color.rgba()).arg(plate).arg(m_pixelRatio) + text;
    if (!cache.contains(key))
        cache.insert(key, new QImage(labelImage(text.left(200), color, plate, m_pixelRatio)));
    const QImage& rendered = *cache.object(key);
    const auto fraction = [&](Qt::AlignmentFlag start, Qt::AlignmentFlag end) {
        return alignment.testFlag(start) ? 0 : alignment.testFlag(end) ? 1 : 0.5;
    };
    const dvec2 anchor(fraction(Qt::AlignLeft, Qt::AlignRight), fraction(Qt::AlignTop, Qt::AlignBottom));
    image(at - anchor * dvec2(rendered.width(), rendered.height()) / m_pixelRatio, rendered);
}

void Overlay::image(const dvec2& topLeft, const QImage& image)
{
    const dvec2 onPixel = round(topLeft * m_pixelRatio) / m_pixelRatio;
    m_images.push_back({image, {QPointF(onPixel.x, onPixel.y), image.deviceIndependentSize()}});
}

} // namespace lampwright
