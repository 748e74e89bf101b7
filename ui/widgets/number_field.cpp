#include "ui/widgets/number_field.h"

#include "render/scene/error.h"
#include "render/scene/shots.h"
#include "ui/theme.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/number_text.h"
#include "ui/widgets/scrubbing.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>

namespace lampwright {
namespace {

/// Null for a value that holds no numbers.
double* componentIn(Value& value, int component)
{
    if (auto* pair = std::get_if<dvec2>(&value))
        return &(*pair)[component];
    if (auto* vector = std::get_if<dvec3>(&value))
        return &(*vector)[component];
    return std::get_if<double>(&value);
}

} // namespace

NumberField::NumberField(Document& document, const Binding& binding, int component, const QColor& mark)
    : m_document(document), m_binding(binding), m_component(component), m_mark(mark)
{
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::SizeHorCursor);
}

LineField::Content NumberField::content() const
{
    const auto commonNumber = [this](auto read) {
        return m_binding.common([&](size_t subject) {
            Value value = read(m_document.scene(), subject);
            const double* number = componentIn(value, m_component);
            return number ? std::optional(*number) : std::nullopt;
        });
    };
    const QString& unit = m_binding.info.unit;
    const auto stated = commonNumber(std::cref(m_binding.get));
    if (!stated)
        return {{}, "Mixed"};
    if (*stated && m_binding.info.key == "shutter")
        return {shutterText(**stated)};
    if (*stated)
        return {hasFocus() ? preciseNumberText(**stated) : numberText(**stated, unit)};
    if (!m_binding.info.optional || !m_binding.absentText.isEmpty())
        return {{}, m_binding.absentText};
    const auto fallback = commonNumber(std::cref(m_binding.fallback));
    return {{}, fallback && *fallback ? numberText(**fallback, unit) : "Mixed"};
}

void NumberField::applyText(const QString& typed)
{
    if (typed.isEmpty()) {
        if (m_binding.info.optional)
            m_binding.assign(m_document, {});
        return;
    }
    try {
        const double number = parseNumber(typed, m_binding.info.unit);
        std::vector<Value> values = m_binding.effectiveValues(m_document.scene());
        for (Value& value : values)
            if (double* component = componentIn(value, m_component))
                *component = number;
        m_binding.apply(m_document, [&](size_t subject) { return values[subject]; });
    } catch (const Error& error) {
        emit m_document.editRefused(error.message());
    }
}

// Installed on the application during a scrub: Escape cancels it, and no other key may start an edit in its midst.
bool NumberField::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return false;
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
        endScrub(false);
    event->accept();
    return true;
}

void NumberField::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) {
        LineField::keyPressEvent(event);
        return;
    }
    commit();
    const double pixels = (event->key() == Qt::Key_Up ? 1 : -1) * (event->modifiers() & Qt::ShiftModifier ? 2 : 20);
    const std::vector<Value> starts = m_binding.effectiveValues(m_document.scene());
    m_binding.apply(m_document, movedBy(pixels, starts));
}

void NumberField::mousePressEvent(QMouseEvent* event)
{
    const bool isBeingEdited = hasFocus() && (isModified() || selectedText() != text());
    if (m_drag)
        endScrub(false);
    else if (isBeingEdited || event->button() != Qt::LeftButton)
        LineField::mousePressEvent(event);
    else
        m_drag = Drag{.lastX = event->globalPosition().x()};
}

void NumberField::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_drag) {
        LineField::mouseMoveEvent(event);
        return;
    }
    const double moved = event->globalPosition().x() - m_drag->lastX;
    if (m_drag->state == Drag::State::Pressed && std::abs(moved) > 3)
        beginScrub();
    if (!m_drag || m_drag->state != Drag::State::Scrubbing)
        return;
    m_drag->lastX += moved;
    m_drag->pixels += event->modifiers() & Qt::ShiftModifier ? moved / 10 : moved;
    m_document.preview(m_binding.editFor(movedBy(m_drag->pixels, m_drag->starts)));
}

void NumberField::mouseReleaseEvent(QMouseEvent* event)
{
    if (!m_drag || event->button() != Qt::LeftButton) {
        LineField::mouseReleaseEvent(event);
        return;
    }
    const bool wasClick = m_drag->state == Drag::State::Pressed;
    endScrub(true);
    m_drag.reset();
    if (wasClick && hasFocus()) {
        setCursorPosition(cursorPositionAt(event->position().toPoint()));
    } else if (wasClick) {
        setFocus(Qt::MouseFocusReason);
        selectAll();
    }
}

void NumberField::hideEvent(QHideEvent* event)
{
    endScrub(false);
    m_drag.reset();
    LineField::hideEvent(event);
}

void NumberField::paintEvent(QPaintEvent* event)
{
    LineField::paintEvent(event);
    QPainter painter(this);
    if (m_mark.isValid())
        painter.fillRect(QRectF(1, 6, 2, height() - 12), m_mark);

    // A level, where a number has a natural full scale.
    const Range& range = m_binding.info.range;
    const double full = m_binding.info.key == "dimmer" ? 1 : range.max;
    if (m_binding.info.kind != PropertyKind::Number || range.min != 0 || full > 180 || text().isEmpty())
        return;
    const Value value = m_binding.get(m_document.scene(), 0);
    if (const auto* number = std::get_if<double>(&value))
        painter.fillRect(QRectF(4, height() - 3, (width() - 8) * std::min(*number / full, 1.0), 1),
                         theme::disabledText);
}

Binding::Change NumberField::movedBy(double pixels, const std::vector<Value>& starts) const
{
    return [this, pixels, &starts](size_t subject) {
        Value value = starts[subject];
        if (double* number = componentIn(value, m_component))
            *number = scrubbed(m_binding.info, *number, pixels, m_drag ? m_drag->camera : m_document.scene().camera);
        return value;
    };
}

void NumberField::beginScrub()
{
    finishTyping();
    if (!m_drag)
        return;
    m_drag->state = Drag::State::Scrubbing;
    m_drag->starts = m_binding.effectiveValues(m_document.scene());
    m_drag->camera = m_document.scene().camera;
    m_document.beginGesture(m_binding.undoText());
    qApp->installEventFilter(this);
}

void NumberField::endScrub(bool keep)
{
    if (!m_drag || std::exchange(m_drag->state, Drag::State::Ended) != Drag::State::Scrubbing)
        return;
    qApp->removeEventFilter(this);
    m_document.endGesture(keep);
}

} // namespace lampwright
