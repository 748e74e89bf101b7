#include "render/report/setup/setup_view.h"

#include "render/lights/outline.h"
#include "render/rays/parallel.h"
#include "render/rays/ray_scene.h"
#include "render/report/labels.h"
#include "render/report/numbers.h"
#include "render/report/plot_symbols.h"
#include "render/scene/color.h"
#include "render/scene/shots.h"
#include "render/scene/surfaces.h"

#include <QPainterPath>

namespace lampwright {
namespace {

std::vector<dvec3> edgeOf(const SetupEntry& entry, const dvec3& towardsEye)
{
    return entry.board   ? outlineOf(*entry.board)
           : entry.light ? outlineOf(emitterOf(*entry.light), towardsEye)
                         : std::vector<dvec3>();
}

/// From its back to its face, a softbox is about this part of its width deep.
constexpr double softboxDepth = 0.4;

class SetupDrawing {
public:
    SetupDrawing(QPainter& painter, const QRectF& frame, const Setup& setup, SetupSide side)
        : m_painter(painter), m_frame(frame), m_setup(setup), m_side(side), m_placer(frame)
    {
        const dvec2 sight = onPlan(setup.subject - setup.camera.position);
        const dvec3 ahead = length(sight) > 1e-6 ? atHeight(normalize(sight), 0) : dvec3(0, 0, -1);
        const dvec3 right = cross(ahead, dvec3(0, 1, 0));
        m_axes = side == SetupSide::Plan ? dmat3(right, ahead, dvec3(0, 1, 0)) : dmat3(ahead, dvec3(0, 1, 0), right);

        const auto include = [&](const dvec3& point) { m_extent.include(localOf(point)); };
        for (const dvec3& point : {setup.subject, setup.camera.position, atHeight(onPlan(setup.subject), setup.floor)})
            include(point);
        for (const SetupEntry& entry : setup.entries) {
            include(entry.position);
            include(entry.subject);
            std::ranges::for_each(edgeOf(entry, m_axes[2]), include);
        }
        const dvec2 room = dvec2(frame.width(), frame.height()) - 22 * mm;
        const dvec2 fits = room / max(dvec2(m_extent.size()), 0.2);
        m_scale = std::min(fits.x, fits.y);
    }

    void draw(const Scene& scene)
    {
        m_painter.save();
        m_painter.setClipRect(m_frame);
        std::vector<Object> surfaces = surfacesOf(scene);
        std::erase_if(surfaces, [](const Object& object) { return object.board != Board::None; });
        drawSurfaces(RayScene(surfaces));
        drawGrid();
        drawCut(partsOf(surfaces));
        std::vector<PlanLabel> labels{{.text = m_setup.camera.name, .symbol = drawCamera()}};
        for (int number = 1; const SetupEntry& entry : m_setup.entries)
            labels.push_back(
                {.text = QString("%1  %2").arg(number++).arg(isolated(entry.name)), .symbol = drawEntry(entry)});
        drawNames(labels);
        m_painter.restore();
        m_painter.setPen(penOf(ink::rule, 0.15));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRect(m_frame);
        drawLine(m_painter, m_frame.bottomLeft() + QPointF(0, 3 * mm),
                 (m_side == SetupSide::Plan ? "From above" : "From the camera's right") +
                     QString(". Each square is %1.").arg(quantity(gridStep(), "m")),
                 noteStyle);
    }

private:
    dvec3 localOf(const dvec3& point) const { return (point - m_setup.subject) * m_axes; }
    QPointF onSheet(const dvec2& local) const
    {
        return m_frame.center() + pointOf((local - dvec2(m_extent.centre())) * dvec2(m_scale, -m_scale));
    }
    QPointF at(const dvec3& point) const { return onSheet(localOf(point)); }
    dvec2 localAt(const QPointF& point) const
    {
        const QPointF offset = point - m_frame.center();
        return dvec2(m_extent.centre()) + dvec2(offset.x(), -offset.y()) / m_scale;
    }

    double gridStep() const
    {
        const double least = 6 * mm / m_scale;
        const double power = std::pow(10, std::ceil(std::log10(least)));
        return power / 2 >= least ? power / 2 : power;
    }

    void drawGrid()
    {
        const double step = gridStep();
        const dvec2 origin(0, m_side == SetupSide::Side ? m_setup.floor - m_setup.subject.y : 0);
        const dvec2 first = ceil((localAt(m_frame.bottomLeft()) - origin) / step);
        m_painter.setPen(penOf(ink::rule, 0.08));
        for (int i = 0; i * step * m_scale < std::max(m_frame.width(), m_frame.height()); ++i) {
            const QPointF crossing = onSheet(origin + (first + static_cast<double>(i)) * step);
            m_painter.drawLine(QLineF(crossing.x(), m_frame.top(), crossing.x(), m_frame.bottom()));
            m_painter.drawLine(QLineF(m_frame.left(), crossing.y(), m_frame.right(), crossing.y()));
        }
    }

    /// In pale greys that darken where a surface turns away. Whatever is nearer than the whole setup is cut off.
    void drawSurfaces(const RayScene& rays)
    {
        constexpr double pixel = 0.15 * mm;
        const ivec2 size(dvec2(m_frame.width(), m_frame.height()) / pixel);
        QImage image(size.x, size.y, QImage::Format_RGB32);
        auto* pixels = reinterpret_cast<QRgb*>(image.bits());
        tbb::parallel_for(0, size.x * size.y, [&](int i) {
            const dvec2 place =
                localAt(m_frame.topLeft() + pointOf((dvec2(ivec2(i % size.x, i / size.x)) + 0.5) * pixel));
            const std::optional<Pick> pick =
                rays.pick({m_setup.subject + m_axes * dvec3(place, std::max(m_extent.max.z, 0.5)), -m_axes[2]});
            const int grey = pick ? static_cast<int>(150 + 100 * std::abs(dot(pick->normal, m_axes[2]))) : 255;
            pixels[i] = qRgb(grey, grey, grey);
        });
        m_painter.drawImage(m_frame, image);
    }

    /// Where the plane through the subject meets a surface. It shows walls and backdrops, which are seen edge on.
    void drawCut(const std::vector<Part>& parts)
    {
        QPainterPath cut;
        for (const Part& part : parts) {
            for (const glm::uvec3& triangle : part.mesh->triangles) {
                std::array<dvec3, 3> corners{};
                for (int i = 0; i < 3; ++i)
                    corners[i] = localOf(part.transform * dvec4(part.mesh->positions[triangle[i]], 1));
                QPolygonF ends;
                for (int i = 0; i < 3; ++i)
                    if (const dvec3 a = corners[i], b = corners[(i + 1) % 3]; (a.z < 0) != (b.z < 0))
                        ends << onSheet(mix(a, b, a.z / (a.z - b.z)));
                if (ends.size() == 2 && ends.boundingRect().adjusted(-1, -1, 1, 1).intersects(m_frame))
                    cut.addPolygon(ends);
            }
        }
        m_painter.strokePath(cut, penOf(ink::wall, 0.25));
    }

    QRectF drawCamera()
    {
        const NamedCamera& camera = m_setup.camera;
        const Aim aim = aimOf(camera);
        const QPointF lens = at(camera.position);
        const dvec2 half = camera.sensor / (2 * camera.focalLength);
        const dvec3 edge = std::abs(dot(aim.across, m_axes[2])) < 0.7 ? half.x * aim.across : half.y * aim.up;
        const double depth = distance(camera.position, m_setup.subject);
        m_painter.setPen(penOf(ink::meter, 0.12));
        for (const double sign : {-1, 1})
            m_painter.drawLine(lens, at(camera.position + depth * (aim.direction + sign * edge)));
        QPainterPath body;
        body.addRoundedRect(-5.5 * mm, -2.4 * mm, 3.2 * mm, 4.8 * mm, 0.6 * mm, 0.6 * mm);
        body.addRect(-2.3 * mm, -1.2 * mm, 2.3 * mm, 2.4 * mm);
        body = turned(body, camera.position, aim.direction);
        drawStand(camera.position);
        m_painter.fillPath(body, ink::meter);
        return body.boundingRect();
    }

    /// A symbol that points along +x, set at that place and pointing that way.
    QPainterPath turned(const QPainterPath& symbol, const dvec3& position, const dvec3& direction) const
    {
        const QLineF way(at(position), at(position + direction));
        return QTransform().translate(way.x1(), way.y1()).rotate(-way.angle()).map(symbol);
    }

    void drawStand(const dvec3& top)
    {
        if (m_side == SetupSide::Plan)
            return;
        m_painter.setPen(penOf(ink::muted, 0.1));
        m_painter.drawLine(at(top), at(atHeight(onPlan(top), m_setup.floor)));
    }

    QRectF drawEntry(const SetupEntry& entry)
    {
        QPolygonF face;
        for (const dvec3& point : edgeOf(entry, m_axes[2]))
            face << at(point);
        drawStand(entry.position);
        QPainterPath shape;
        shape.addPolygon(face);
        QColor fill = entry.board && entry.board->board == Board::Flag ? ink::text : ink::white;
        if (entry.light) {
            const Emitter emitter = emitterOf(*entry.light);
            const dvec3 tint =
                pow(tintOf(*entry.light) / std::max(largestOf(tintOf(*entry.light)), 1e-9), dvec3(1 / 2.2));
            fill = QColor::fromRgbF(static_cast<float>(tint.r), static_cast<float>(tint.g), static_cast<float>(tint.b));
            shape = drawLamp(emitter, face, entry.stand.distance);
        }
        fill.setAlpha(entry.board && m_side == SetupSide::Side ? 70 : 215); // The subject is behind it.
        m_painter.setPen(penOf(ink::text, entry.board ? 0.4 : 0.2));
        m_painter.setBrush(fill);
        m_painter.drawPath(shape);
        m_painter.setBrush(Qt::NoBrush);
        return shape.boundingRect();
    }

    /// Returns the shape that glows.
    QPainterPath drawLamp(const Emitter& emitter, const QPolygonF& face, double reach)
    {
        QPainterPath shape;
        const bool isAimed = emitter.widestAngle() < pi;
        if (isAimed)
            drawAim(m_painter, {at(emitter.position), at(emitter.position + 0.8 * reach * emitter.aim.direction)});
        if (emitter.extent() * m_scale > 1.5 * mm) {
            const QPointF back = at(emitter.position - 2 * softboxDepth *
                                                           std::min(emitter.extentAlong(emitter.axes[0]),
                                                                    emitter.extentAlong(emitter.axes[1])) *
                                                           emitter.aim.direction);
            m_painter.setPen(penOf(ink::wall, 0.1));
            m_painter.setBrush(ink::wall);
            for (qsizetype i = 1; isAimed && i < face.size(); ++i)
                m_painter.drawPolygon(QPolygonF{back, face[i - 1], face[i]});
            shape.addPolygon(face);
        } else if (isAimed) {
            shape.addPolygon(QPolygonF{{0, -2 * mm},
                                       {0, 2 * mm},
                                       {-2.2 * mm, 1.1 * mm},
                                       {-5 * mm, 1.1 * mm},
                                       {-5 * mm, -1.1 * mm},
                                       {-2.2 * mm, -1.1 * mm},
                                       {0, -2 * mm}});
            shape = turned(shape, emitter.position, emitter.aim.direction);
        } else {
            shape.addEllipse(at(emitter.position), 1.6 * mm, 1.6 * mm);
        }
        return shape;
    }

    void drawNames(std::vector<PlanLabel> labels)
    {
        const TextStyle style{7, QFont::DemiBold};
        const QPointF subject = at(m_setup.subject);
        m_placer.mark(QRectF(subject, subject).adjusted(-3 * mm, -3 * mm, 3 * mm, 3 * mm));
        for (const PlanLabel& label : labels)
            m_placer.mark(label.symbol);
        for (PlanLabel& label : labels) {
            label.style = style;
            label.text = style.elided(label.text, 30 * mm);
            label.area = m_placer.place(label.symbol, labelSizeOf(label.text, style), 30 * mm).value_or(QRectF());
        }
        std::erase_if(labels, [](const PlanLabel& label) { return label.area.isEmpty(); });
        drawLabels(m_painter, labels);
    }

    QPainter& m_painter;
    QRectF m_frame;
    const Setup& m_setup;
    SetupSide m_side;
    LabelPlacer m_placer;
    dmat3 m_axes{1}; ///< Right, up and towards the reader.
    Box m_extent;    ///< Of the setup in those axes, from the subject.
    double m_scale = 1;
};

} // namespace

void drawSetupView(QPainter& painter, const QRectF& frame, const Scene& scene, const Setup& setup, SetupSide side)
{
    SetupDrawing(painter, frame, setup, side).draw(scene);
}

} // namespace lampwright
