#include "ui/window/notice_bar.h"

#include "ui/theme.h"
#include "ui/widgets/small_parts.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QToolButton>

namespace lampwright {
namespace {

constexpr int noticeLines = 3;

} // namespace

NoticeBar::NoticeBar() : m_excerpt(plainLabel({})), m_showAll(new QToolButton)
{
    setObjectName("notices");
    m_excerpt->setObjectName("noticeExcerpt");
    m_excerpt->setWordWrap(true);
    m_excerpt->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    m_excerpt->setMaximumHeight(noticeLines * fontMetrics().lineSpacing());
    m_excerpt->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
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
    row->addWidget(m_excerpt, 1, Qt::AlignVCenter);
    row->addWidget(m_showAll);
    row->addWidget(dismiss);
    hide();
}

void NoticeBar::showWarnings(const QStringList& warnings)
{
    m_warnings = warnings;
    m_excerpt->setText(warnings.mid(0, noticeLines).join('\n'));
    m_showAll->setText(warnings.size() > noticeLines ? QString("Show All %1").arg(warnings.size()) : "Details");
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
