#include "ui/help/manual_window.h"

#include "ui/theme.h"
#include "ui/widgets/small_parts.h"

#include <QDesktopServices>
#include <QDialog>
#include <QFile>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QTreeWidget>

namespace lampwright {
namespace {

constexpr int manualPictureWidth = 720;

QString manualPage(const QString& name)
{
    QFile file(":/docs/" + name);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// As Markdown's links name a heading.
QString anchorOfHeading(const QString& heading)
{
    static const QRegularExpression dropped(R"([^\w\- ])", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(dropped).replace(' ', '-');
}

class ManualText : public QTextBrowser {
public:
    ManualText()
    {
        setObjectName("manual.text");
        setAccessibleName("The page");
        setOpenLinks(false);
        setFrameShape(NoFrame);
        QFont larger = font();
        larger.setPixelSize(14);
        setFont(larger);
    }

    void showPage(const QString& name, const QString& anchor)
    {
        document()->setMarkdown(manualPage(name),
                                {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
        document()->setDocumentMargin(22);
        for (QTextFrame* frame : document()->rootFrame()->childFrames())
            if (auto* table = qobject_cast<QTextTable*>(frame))
                setOff(*table);
        QTextCursor start(document());
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            setOff(block);
            if (block.blockFormat().headingLevel() > 0 && anchorOfHeading(block.text()) == anchor)
                start = QTextCursor(block);
        }
        setTextCursor(start);
        verticalScrollBar()->setValue(verticalScrollBar()->value() + cursorRect().top() - 22);
    }

    QVariant loadResource(int /*type*/, const QUrl& name) override
    {
        QImage picture(":/docs/" + name.path());
        const int width = qRound(devicePixelRatioF() * std::min(picture.width(), manualPictureWidth));
        picture = picture.scaledToWidth(width, Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatioF());
        return picture;
    }

private:
    static void setOff(QTextTable& table)
    {
        QTextTableFormat format = table.format();
        format.setBorderCollapse(true);
        format.setBorder(1);
        format.setBorderBrush(theme::outline);
        format.setCellPadding(5);
        format.setTopMargin(6);
        format.setBottomMargin(10);
        table.setFormat(format);
    }

    static void setOff(const QTextBlock& block)
    {
        QTextBlockFormat format = block.blockFormat();
        const int level = format.headingLevel();
        QTextCursor cursor(block);
        if (cursor.currentTable())
            return;
        format.setTopMargin(level > 1 ? 22 : 0);
        format.setBottomMargin(block.textList() || format.nonBreakableLines() ? 4 : 10);
        format.setLineHeight(block.text().contains(QChar::ObjectReplacementCharacter) ? 100 : 115,
                             QTextBlockFormat::ProportionalHeight);
        cursor.setBlockFormat(format);
        if (level == 0)
            return;
        QTextCharFormat letters;
        letters.setProperty(QTextFormat::FontPixelSize, level == 1 ? 14 : 13);
        letters.setFontWeight(QFont::DemiBold);
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(letters);
    }
};

class ManualWindow : public QDialog {
public:
    explicit ManualWindow(QWidget& editor) : QDialog(&editor)
    {
        setObjectName("manual");
        setWindowTitle("Lampwright Manual");
        m_search->setPlaceholderText("Search");
        m_pages->setObjectName("manual.pages");
        m_pages->setAccessibleName("Pages");
        m_pages->setHeaderHidden(true);
        m_pages->setRootIsDecorated(false);
        m_pages->setUniformRowHeights(true);
        m_pages->setIndentation(10);
        m_pages->setFixedWidth(230);
        auto* grid = new QGridLayout(this);
        grid->addWidget(m_search, 0, 0);
        grid->addWidget(m_pages, 1, 0);
        grid->addWidget(m_text, 0, 1, 2, 1);
        grid->setColumnStretch(1, 1);
        resize(QSize(1060, 820).boundedTo(editor.size() * 0.95));
        listPages();

        connect(m_pages, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
            if (item && item->flags().testFlag(Qt::ItemIsSelectable))
                m_text->showPage(pageOf(*item), {});
            m_text->find(m_search->text());
        });
        connect(m_text, &QTextBrowser::anchorClicked, this, &ManualWindow::follow);
        connect(m_search, &QLineEdit::textChanged, this, &ManualWindow::narrow);
        connect(m_search, &QLineEdit::returnPressed, this, [this] { m_text->find(m_search->text()); });
        m_pages->setCurrentItem(m_entries.front());
    }

private:
    static QString pageOf(const QTreeWidgetItem& item) { return item.data(0, Qt::UserRole).toString(); }

    /// From the contents page: its headings, and the link that starts each row of its tables.
    void listPages()
    {
        static const QRegularExpression entry(R"(^(?:## (.+)|\| \[(.+?)\]\((.+?)\)))",
                                              QRegularExpression::MultilineOption);
        m_entries << new QTreeWidgetItem(m_pages, {"Contents"});
        m_entries.back()->setData(0, Qt::UserRole, "README.md");
        QTreeWidgetItem* part = m_pages->invisibleRootItem();
        for (const QRegularExpressionMatch& match : entry.globalMatch(manualPage("README.md"))) {
            if (match.hasCaptured(1)) {
                part = new QTreeWidgetItem(m_pages, {match.captured(1)});
                part->setFlags(Qt::ItemIsEnabled);
                part->setForeground(0, theme::accent);
            } else {
                m_entries << new QTreeWidgetItem(part, {match.captured(2)});
                m_entries.back()->setData(0, Qt::UserRole, match.captured(3));
            }
        }
        m_pages->expandAll();
    }

    void follow(const QUrl& link)
    {
        if (link.scheme() == "https") {
            QDesktopServices::openUrl(link);
            return;
        }
        for (QTreeWidgetItem* item : m_entries) {
            if (link.path().isEmpty() ? item == m_pages->currentItem() : pageOf(*item) == link.path()) {
                m_pages->setCurrentItem(item);
                m_text->showPage(pageOf(*item), link.fragment());
            }
        }
    }

    void narrow(const QString& words)
    {
        QTreeWidgetItem* best = nullptr;
        qsizetype most = 0;
        for (QTreeWidgetItem* item : m_entries) {
            const qsizetype count = manualPage(pageOf(*item)).simplified().count(words, Qt::CaseInsensitive);
            item->setHidden(count == 0);
            if (count > most && !words.isEmpty())
                std::tie(best, most) = std::pair(item, count);
        }
        if (!best)
            return;
        m_pages->setCurrentItem(nullptr);
        m_pages->setCurrentItem(best);
    }

    QLineEdit* m_search = filterField("manual.search", "Words to find in the manual");
    QTreeWidget* m_pages = new QTreeWidget;
    ManualText* m_text = new ManualText;
    QList<QTreeWidgetItem*> m_entries;
};

} // namespace

void showManual(QWidget& editor)
{
    QWidget* manual = editor.findChild<QDialog*>("manual");
    if (!manual)
        manual = new ManualWindow(editor);
    manual->show();
    manual->raise();
    manual->activateWindow();
}

} // namespace lampwright
