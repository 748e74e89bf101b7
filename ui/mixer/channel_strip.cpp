#include "ui/mixer/channel_strip.h"

#include "ui/theme.h"
#include "ui/widgets/color_button.h"

#include <QPainter>

namespace lampwright {
namespace {

constexpr int stripHeight = 26;
constexpr int stripButton = 20;

void drawPlate(QPainter& painter, const QRectF& area, const QBrush& brush, const QPen& pen = Qt::NoPen)
{
    painter.setPen(pen);
    painter.setBrush(brush);
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
}

/// Lit where all `count` of the channel's lights have it, and outlined where some do.
void drawLatch(QPainter& painter, const QRect& area, const QString& letter, size_t on, size_t count,
               const QColor& color)
{
    drawPlate(painter, area, on == count ? color : theme::control, on > 0 ? QPen(color) : Qt::NoPen);
    painter.setPen(on == count ? theme::well : on > 0 ? color : theme::mutedText);
    painter.drawText(area, Qt::AlignCenter, letter);
}

void drawFader(QPainter& painter, const QRect& area, const Channel& channel, const ChannelState& state, bool isHeard)
{
    const bool isSelected = channel.kind != Channel::Kind::Master && state.selected == channel.lights.size();
    drawPlate(painter, area, theme::well);
    QRectF filled = area;
    filled.setWidth(area.width() * std::min(state.level, 1.0));
    painter.setClipRect(filled);
    drawPlate(painter, area, !isHeard ? theme::control : isSelected ? theme::selection.lighter(130) : theme::outline);
    painter.setClipRect(QRectF(filled.left(), area.bottom() - 2, filled.width(), 3));
    drawPlate(painter, area, isHeard ? theme::accent : theme::disabledText);
    painter.setClipping(false);

    const QRect inside = area.adjusted(6, 0, -5, -1);
    const double percent = 100 * state.level;
    const QString level = QString("%L1%").arg(percent, 0, 'f', percent > 0 && percent < 1 ? 1 : 0);
    painter.setPen(isHeard ? theme::text : theme::mutedText);
    painter.drawText(inside, Qt::AlignRight | Qt::AlignVCenter, level);
    const int room = inside.width() - painter.fontMetrics().horizontalAdvance(level) - 4;
    QFont font = painter.font();
    font.setWeight(channel.kind == Channel::Kind::Light ? QFont::Normal : QFont::DemiBold);
    painter.setFont(font);
    if (isSelected)
        painter.setPen(theme::accent);
    painter.drawText(inside, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(channel.name, Qt::ElideMiddle, room));
}

} // namespace

StripParts::StripParts(const QRect& row, const Channel& channel)
{
    const int top = row.top() + (stripHeight - stripButton) / 2;
    const int left = row.left() + 4;
    if (channel.kind == Channel::Kind::Group)
        fold = QRect(left, top, 14, stripButton);
    swatch = QRect(left + (channel.isInGroup ? 22 : 14), top, 14, stripButton);
    solo = QRect(row.right() - stripButton - 5, top, stripButton, stripButton);
    mute = solo.translated(-stripButton - 2, 0);
    fader = QRect(QPoint(swatch.right() + 4, top), QPoint(mute.left() - 4, mute.bottom()));
}

void ChannelStrip::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Channel& channel = m_model.channel(index.row());
    const ChannelState state = m_model.stateOf(index.row());
    const StripParts parts(option.rect, channel);
    const size_t count = channel.lights.size();
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    if (channel.kind == Channel::Kind::Group)
        icon(m_model.isFolded(index.row()) ? "chevron-right" : "chevron-down").paint(painter, parts.fold);
    drawPlate(*painter, parts.swatch,
              state.tint ? QBrush(swatchColor(*state.tint)) : QBrush(theme::mutedText, Qt::BDiagPattern),
              theme::outline);
    drawLatch(*painter, parts.mute, "M", state.muted, count, theme::warning);
    drawLatch(*painter, parts.solo, "S", state.soloed, count, theme::meter);
    const bool isOn = state.muted < count || (state.soloed > 0 && m_model.soloCount() == 1);
    drawFader(*painter, parts.fader, channel, state, isOn && (m_model.soloCount() == 0 || state.soloed > 0));
    if (option.state.testFlag(QStyle::State_HasFocus))
        drawPlate(*painter, parts.fader, Qt::NoBrush, theme::mutedText);
    painter->restore();
}

QSize ChannelStrip::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const
{
    return {160, stripHeight};
}

void ChannelStrip::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                        const QModelIndex& index) const
{
    editor->setGeometry(StripParts(option.rect, m_model.channel(index.row())).fader);
}

} // namespace lampwright
