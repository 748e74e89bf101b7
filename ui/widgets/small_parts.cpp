#include "ui/widgets/small_parts.h"

#include "ui/theme.h"

#include <QAction>
#include <QPainter>
#include <QToolButton>

namespace lampwright {

QLabel* plainLabel(const QString& text, const char* role)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

QHBoxLayout* buttonRowOf(const QString& prefix, const QList<QAction*>& actions)
{
    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 0, 6, 0);
    row->setSpacing(2);
    for (QAction* action : actions) {
        auto* button = new QToolButton;
        button->setObjectName(prefix + action->objectName());
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setIconSize({18, 18});
        row->addWidget(button);
    }
    row->addStretch();
    return row;
}

QLabel* wrappedNote(const char* name, const char* role)
{
    QLabel* label = plainLabel({}, role);
    label->setObjectName(name);
    label->setWordWrap(true);
    label->setIndent(0);
    label->setContentsMargins(10, 0, 10, 0);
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
