#include "ui/widgets/small_parts.h"

#include "ui/theme.h"

#include <QPainter>

namespace lampwright {

QLabel* plainLabel(const QString& text, const char* role)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

QLineEdit* filterField(const char* name, const QString& purpose)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText("Filter");
    field->setAccessibleName(purpose);
    field->setToolTip(purpose);
    field->setClearButtonEnabled(true);
    field->addAction(icon("search"), QLineEdit::LeadingPosition);
    return field;
}

void paintEmptyNote(const QAbstractScrollArea& list, const QString& text)
{
    QPainter painter(list.viewport());
    painter.setPen(theme::mutedText);
    painter.drawText(list.viewport()->rect().adjusted(16, 24, -16, 0), Qt::AlignHCenter | Qt::TextWordWrap, text);
}

void bringForward(QDockWidget* dock)
{
    dock->show();
    dock->raise();
}

} // namespace lampwright
