#include "ui/properties/strip_slider.h"

#include "ui/theme.h"

#include <QKeyEvent>
#include <QPainter>

namespace lampwright {
namespace {

/// Night, then twilight up to the horizon, then from a low red sun to a high pale one.
QColor skyColor(double elevation)
{
    const dvec3 rgb = elevation <= 0
                          ? mix(dvec3(20, 23, 36), dvec3(58, 66, 110), glm::smoothstep(-18.0, 0.0, elevation))
                          : mix(dvec3(205, 108, 52), dvec3(246, 222, 150), std::min(elevation / 60, 1.0));
    return {qRound(rgb.r), qRound(rgb.g), qRound(rgb.b)};
}

} // namespace

StripSlider::StripSlider(Document& document, const Binding& binding) : Companion(document, binding)
{
    setObjectName(binding.name + ".slider");
    setAccessibleName(binding.info.label);
    setFocusPolicy(Qt::StrongFocus);
    setFixedHeight(36);
}

bool StripSlider::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        event->setAccepted(key == Qt::Key_Escape ? m_isDragging : key >= Qt::Key_Left && key <= Qt::Key_PageDown);
        return true;
    }
    return Companion::event(event);
}

void StripSlider::paintEvent(QPaintEvent* /*event*/)
{
    const Light* light = activeLight();
    if (!light)
        return;
    const Scale scale = scaleOf(*light);
    const QRectF bar = strip();
    const auto xOf = [&](double step) { return bar.left() + bar.width() * step / scale.last; };

    QLinearGradient sky(bar.topLeft(), bar.topRight());
    constexpr int stops = 144;
    for (int stop = 0; stop <= stops; ++stop)
        sky.setColorAt(static_cast<double>(stop) / stops, skyColor(elevationAt(*light, scale.last * stop / stops)));
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(sky);
    painter.drawRoundedRect(bar, 4, 4);

    painter.setPen(QPen(theme::panel, 2));
    painter.setBrush(hasFocus() ? theme::accent : theme::text);
    painter.drawEllipse(QPointF(xOf(scale.current), bar.center().y()), 7, 7);

    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    painter.setPen(theme::mutedText);
    for (const auto& [step, text] : scale.labels) {
        const double textWidth = painter.fontMetrics().horizontalAdvance(text);
        painter.drawText(QPointF(std::clamp(xOf(step) - textWidth / 2, 0.0, width() - textWidth), height() - 5), text);
    }
}

void StripSlider::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton) {
        endDrag(false);
        return;
    }
    m_isDragging = true;
    m_document.beginGesture(m_binding.undoText());
    mouseMoveEvent(event);
}

void StripSlider::mouseMoveEvent(QMouseEvent* event)
{
    const Light* light = activeLight();
    if (!m_isDragging || !light)
        return;
    const double part = std::clamp((event->position().x() - strip().left()) / strip().width(), 0.0, 1.0);
    const Scale scale = scaleOf(*light);
    Value value = valueAt(*light, scale.arrowStep * qRound(part * scale.last / scale.arrowStep));
    m_document.preview(m_binding.editFor([&value](size_t) { return value; }));
}

void StripSlider::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    endDrag(true);
}

void StripSlider::keyPressEvent(QKeyEvent* event)
{
    const Light* light = activeLight();
    const Scale scale = light ? scaleOf(*light) : Scale();
    const QHash<int, int> moves{{Qt::Key_Left, -scale.arrowStep},    {Qt::Key_Right, scale.arrowStep},
                                {Qt::Key_Down, -scale.arrowStep},    {Qt::Key_Up, scale.arrowStep},
                                {Qt::Key_PageDown, -scale.pageStep}, {Qt::Key_PageUp, scale.pageStep}};
    if (m_isDragging && event->key() == Qt::Key_Escape)
        endDrag(false);
    else if (light && !m_isDragging && moves.contains(event->key()))
        m_binding.assign(m_document,
                         valueAt(*light, std::clamp(qRound(scale.current) + moves[event->key()], 0, scale.last)));
    else
        Companion::keyPressEvent(event);
}

void StripSlider::hideEvent(QHideEvent* /*event*/)
{
    endDrag(true);
}

QRectF StripSlider::strip() const
{
    return {7, 6, width() - 14.0, 9};
}

void StripSlider::endDrag(bool keep)
{
    if (std::exchange(m_isDragging, false))
        m_document.endGesture(keep);
}

} // namespace lampwright
