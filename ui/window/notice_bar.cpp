#include "ui/window/notice_bar.h"

#include "ui/theme.h"
#include "ui/window/dialogs.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QToolButton>

namespace lampwright {

NoticeBar::NoticeBar() : m_first(plainLabel({})), m_showAll(new QToolButton)
{
    setObjectName("notices");
    m_first->setObjectName("firstNotice");
    m_first->setWordWrap(true);
    m_first->setMaximumHeight(3 * fontMetrics().lineSpacing());
    m_first->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* mark = new QLabel;
    mark->setPixmap(icon("warning").pixmap(18));
    auto* dismiss = new QToolButton;
    dismiss->setIcon(icon("close"));
    dismiss->setText("Dismiss");
    dismiss->setToolTip("Dismiss");
    connect(dismiss, &QToolButton::clicked, this, [this] { showWarnings({}); });
    connect(m_showAll, &QToolButton::clicked, this, &NoticeBar::showAll);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 4, 4);
    row->addWidget(mark);
    row->addWidget(m_first, 1);
    row->addWidget(m_showAll);
    row->addWidget(dismiss);
    hide();
}

void NoticeBar::showWarnings(const QStringList& warnings)
{
    m_warnings = warnings;
    m_first->setText(warnings.value(0));
    m_showAll->setText(warnings.size() > 1 ? QString("Show All %1").arg(warnings.size()) : "Details");
    setVisible(!warnings.isEmpty());
}

void NoticeBar::dismissWarningsAbout(const QString& text)
{
    m_warnings.removeIf([&](const QString& warning) { return warning.contains(text); });
    showWarnings(m_warnings);
}

void NoticeBar::showAll()
{
    QDialog dialog(window());
    dialog.setWindowTitle("Warnings");
    auto* list = new QPlainTextEdit(m_warnings.join("\n\n"));
    list->setReadOnly(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(list);
    column->addWidget(buttons);
    dialog.resize(620, 360);
    dialog.exec();
}

} // namespace lampwright
