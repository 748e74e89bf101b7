#pragma once

#include "ui/document.h"

#include <QWidget>

namespace lampwright {

/// Whatever marks that a cue, rather than the base scene, is on show.
inline constexpr QColor cueColor{0xb4, 0x9b, 0xf5};

/// The cues along a ruler. Drag on the ruler to scrub, a cue to retime it, and its ramp's top to change its fade.
class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(Document& document);

    QSize sizeHint() const override { return {400, 62}; }
    QSize minimumSizeHint() const override { return {200, 62}; }

    /// Where that time is drawn.
    double xOf(double seconds) const { return margin + (seconds - m_first) * pixelsPerSecond(); }
    /// The band below the ruler, in which the cues stand.
    QRectF lane() const { return QRectF(rect()).adjusted(0, rulerHeight, 0, -4); }
    void deleteShownCue();

signals:
    void renameWanted();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    static constexpr double margin = 64; ///< Holds the base scene's block.
    static constexpr double rulerHeight = 22;

    enum class Part { Ruler, Base, Cue, Fade };
    struct Hit {
        Part part = Part::Ruler;
        Id cue = 0;
    };
    struct Grab {
        Hit hit;
        double x = 0;
        bool hasMoved = false;
    };

    double pixelsPerSecond() const { return (width() - margin - 12) / m_span; }
    double secondsAt(double x) const { return m_first + (x - margin) / pixelsPerSecond(); }
    /// The seconds between the ruler's labels.
    double labelStep() const;
    Hit hitAt(const QPointF& position) const;
    void follow();
    void dropGrab();
    void paintRuler(QPainter& painter) const;
    void paintCue(QPainter& painter, const Cue& cue, double until) const;

    Document& m_document;
    double m_first = 0; ///< The seconds in sight start here.
    double m_span = 10;
    bool m_isZoomed = false; ///< Or else the whole show is kept in sight.
    std::optional<Grab> m_grab;
};

} // namespace lampwright
