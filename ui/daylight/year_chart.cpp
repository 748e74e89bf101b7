#include "ui/daylight/year_chart.h"

#include "render/design/daylight/site.h"
#include "render/report/daylight_maps.h"
#include "ui/document.h"
#include "ui/theme.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>

namespace lampwright {
namespace {

constexpr QMarginsF chartMargins(20, 20, 2, 46);
constexpr int chartHourHeight = 5;
constexpr const char* chartEditName = "Change Date and Time";

Document::Edit editToHour(int hour)
{
    return [hour](Scene& scene) {
        if (const Light* sky = mainSkyOf(scene))
            moveToHour(*findById(scene.lights, sky->id), hour);
    };
}

} // namespace

YearChart::YearChart(Document& document) : m_document(document)
{
    setObjectName("daylight.chart");
    setAccessibleName("Daylight by day and hour");
    setToolTip("The mean lux in each hour of the year, in standard time.\nClick or drag to put the sun there.");
    setFixedHeight(static_cast<int>(chartMargins.top() + chartMargins.bottom()) + 24 * chartHourHeight);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
    connect(&document, &Document::sceneChanged, this, qOverload<>(&QWidget::update));
    connect(&document, &Document::gestureChanged, this, [this](bool active) { m_isDragging = m_isDragging && active; });
}

void YearChart::showArea(const AreaDaylight& area)
{
    if (area.hourlyMean == m_lux)
        return;
    m_lux = area.hourlyMean;
    m_image = yearChartOf(area);
    update();
}

QRectF YearChart::cells() const
{
    return QRectF(rect()) - chartMargins;
}

int YearChart::hourAt(const QPointF& position) const
{
    const auto day = static_cast<int>((position.x() + 0.5 - cells().left()) / cells().width() * daysInYear);
    const auto hour = static_cast<int>((cells().bottom() - position.y() - 0.5) / chartHourHeight);
    return 24 * std::clamp(day, 0, daysInYear - 1) + std::clamp(hour, 0, 23);
}

QPointF YearChart::centreOf(int hour) const
{
    const auto [day, onClock] = std::div(hour, 24);
    return cells().bottomLeft() +
           QPointF((day + 0.5) * cells().width() / daysInYear, -(onClock + 0.5) * chartHourHeight);
}

std::optional<int> YearChart::skyHour() const
{
    const Light* sky = mainSkyOf(m_document.scene());
    return sky && sky->weather.weather ? std::optional(hourOfYearOf(*sky)) : std::nullopt;
}

void YearChart::paintAxes(QPainter& painter) const
{
    for (const int hour : {firstWorkingHour, 12, lastWorkingHour + 1}) {
        const double y = cells().bottom() - hour * chartHourHeight;
        painter.setPen(theme::mutedText);
        painter.drawText(QRectF(0, y - 8, cells().left() - 4, 16), Qt::AlignRight | Qt::AlignVCenter,
                         QString::number(hour));
        painter.setPen(QPen(theme::text, 1, Qt::DotLine));
        if (hour != 12)
            painter.drawLine(QLineF(cells().left(), y, cells().right(), y));
    }
    painter.setPen(theme::mutedText);
    const double pitch = cells().width() / 12;
    for (int month = 0; month < 12; ++month)
        painter.drawText(QRectF(cells().left() + month * pitch, cells().bottom(), pitch, 15), Qt::AlignCenter,
                         QLocale::c().monthName(month + 1, QLocale::ShortFormat).left(pitch > 28 ? 3 : 1));
}

void YearChart::paintKey(QPainter& painter) const
{
    const Bands& bands = chartBands();
    const double pitch = cells().width() / bands.count();
    for (int band = 0; band < bands.count(); ++band) {
        const QRectF patch(cells().left() + band * pitch, cells().bottom() + 20, pitch, 6);
        painter.fillRect(patch, bands.colorOf(band));
        painter.drawText(QRectF(patch.left() - 20, patch.bottom(), 40, 16), Qt::AlignCenter,
                         band == 0 ? "lx" : QString::number(bands.edges[band]));
    }
}

void YearChart::paintEvent(QPaintEvent* /*event*/)
{
    if (m_lux.empty())
        return;
    QPainter painter(this);
    painter.fillRect(cells(), theme::well);
    painter.drawImage(cells(), m_image);
    const std::optional<int> now = skyHour();
    if (const std::optional<int> hour = m_hovered ? m_hovered : now) {
        painter.setPen(hasFocus() ? theme::accent : theme::text);
        painter.drawText(QRectF(0, 0, width(), chartMargins.top() - 2), Qt::AlignLeft | Qt::AlignVCenter,
                         QString("%1, %2–%3 h:  %4")
                             .arg(QLocale::c().toString(dateOfHour(*hour), "d MMM"))
                             .arg(*hour % 24)
                             .arg(*hour % 24 + 1)
                             .arg(luxText(m_lux[*hour])));
    }
    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    paintAxes(painter);
    paintKey(painter);
    if (!now)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPen& pen : {QPen(theme::well, 3.5), QPen(theme::text, 1.5)}) {
        painter.setPen(pen);
        painter.drawEllipse(centreOf(*now), 4, 4);
    }
}

void YearChart::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || !cells().contains(event->position()) || !skyHour())
        return;
    m_document.beginGesture(chartEditName);
    m_isDragging = true;
    mouseMoveEvent(event);
}

void YearChart::mouseMoveEvent(QMouseEvent* event)
{
    const int hour = hourAt(event->position());
    m_hovered = m_isDragging || cells().contains(event->position()) ? std::optional(hour) : std::nullopt;
    if (m_isDragging)
        m_document.preview(editToHour(hour));
    update();
}

void YearChart::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        endDrag(true);
}

void YearChart::endDrag(bool keep)
{
    if (std::exchange(m_isDragging, false))
        m_document.endGesture(keep);
}

void YearChart::leaveEvent(QEvent* /*event*/)
{
    m_hovered.reset();
    update();
}

void YearChart::keyPressEvent(QKeyEvent* event)
{
    static const std::map<int, int> steps{
        {Qt::Key_Up, 1}, {Qt::Key_Down, -1}, {Qt::Key_Right, 24}, {Qt::Key_Left, -24}};
    const std::optional<int> now = skyHour();
    if (event->key() == Qt::Key_Escape && m_isDragging) {
        endDrag(false);
    } else if (now && !m_isDragging && steps.contains(event->key())) {
        m_hovered.reset();
        m_document.edit(chartEditName, editToHour((*now + steps.at(event->key()) + hoursInYear) % hoursInYear));
    } else {
        QWidget::keyPressEvent(event);
    }
}

bool YearChart::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride && m_isDragging &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::Hide)
        endDrag(true);
    return QWidget::event(event);
}

} // namespace lampwright
