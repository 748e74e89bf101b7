#pragma once

#include "render/design/daylight/area_daylight.h"

#include <QImage>
#include <QWidget>

namespace lampwright {

class Document;

/// An area's mean lux by day and hour. Clicking, dragging or the arrow keys move the scene's sky to a cell.
class YearChart : public QWidget {
public:
    explicit YearChart(Document& document);

    void showArea(const AreaDaylight& area);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

private:
    QRectF cells() const;
    int hourAt(const QPointF& position) const;
    QPointF centreOf(int hour) const;
    /// That of the scene's sky, if it has weather.
    std::optional<int> skyHour() const;
    void paintAxes(QPainter& painter) const;
    void paintKey(QPainter& painter) const;
    void endDrag(bool keep);

    Document& m_document;
    QImage m_image;
    std::vector<float> m_lux;
    std::optional<int> m_hovered;
    bool m_isDragging = false;
};

} // namespace lampwright
