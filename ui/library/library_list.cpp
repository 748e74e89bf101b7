#include "ui/library/library_list.h"

#include "ui/theme.h"
#include "ui/widgets/polar_style.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace lampwright {
namespace {

class LibraryDelegate : public QStyledItemDelegate {
public:
    LibraryDelegate(const LibraryModel& library, QObject* parent) : QStyledItemDelegate(parent), m_library(library) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override
    {
        return {120, 3 * option.fontMetrics.height() + 8};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const LibraryEntry& entry = m_library.entryAt(index);
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, theme::selection);
        else if (option.state.testFlag(QStyle::State_MouseOver))
            painter->fillRect(option.rect, theme::control);

        const QRect inside = option.rect.adjusted(8, 4, -6, -4);
        const QRect preview(inside.topLeft(), QSize(inside.height(), inside.height()));
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(theme::well);
        painter->drawRoundedRect(preview, 4, 4);
        const bool isReadable = entry.problem.isEmpty();
        PolarStyle style = themedPolarStyle();
        style.annotated = false;
        if (isReadable)
            drawPolarDiagram(*painter, preview.adjusted(4, 4, -4, -4), entry.curves, style);
        else
            icon("warning").paint(painter, preview.adjusted(12, 12, -12, -12));

        QRect line(preview.right() + 9, inside.top(), inside.width() - preview.width() - 8, inside.height() / 3);
        const auto write = [&](const QString& text, const QColor& color) {
            painter->setPen(color);
            painter->drawText(line, Qt::AlignVCenter,
                              option.fontMetrics.elidedText(text, Qt::ElideRight, line.width()));
            line.translate(0, line.height());
        };
        write(entry.title, theme::text);
        write(isReadable ? entry.figures : "Cannot be read", isReadable ? theme::mutedText : theme::warning);
        write(entry.maker, theme::mutedText);
        painter->restore();
    }

private:
    const LibraryModel& m_library;
};

} // namespace

LibraryList::LibraryList(LibraryModel& library) : m_library(library)
{
    setObjectName("libraryList");
    setAccessibleName("Luminaires");
    setModel(&library);
    setItemDelegate(new LibraryDelegate(library, this));
    setUniformItemSizes(true);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setDragDropMode(DragOnly);
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setAutoFillBackground(false);
}

const LibraryEntry* LibraryList::chosenEntry() const
{
    const QModelIndexList chosen = selectedIndexes();
    return chosen.isEmpty() ? nullptr : &m_library.entryAt(chosen.front());
}

} // namespace lampwright
