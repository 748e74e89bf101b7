#pragma once

#include "ui/mixer/mixer_model.h"

#include <QStyledItemDelegate>

namespace lampwright {

/// Where a channel's controls stand in its row.
struct StripParts {
    StripParts(const QRect& row, const Channel& channel);

    QRect fold; ///< Empty but for a group.
    QRect swatch;
    QRect fader;
    QRect mute;
    QRect solo;
};

/// Paints the rows of a MixerModel, so that only those in sight cost anything.
class ChannelStrip : public QStyledItemDelegate {
public:
    ChannelStrip(const MixerModel& model, QObject* parent) : QStyledItemDelegate(parent), m_model(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;

private:
    const MixerModel& m_model;
};

} // namespace lampwright
