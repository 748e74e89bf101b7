#include "ui/start/start_page.h"

#include "ui/start/samples.h"
#include "ui/theme.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QDir>
#include <QKeyEvent>
#include <QMenuBar>
#include <QPainter>
#include <QPainterPath>
#include <QPushButton>
#include <QStatusBar>

namespace lampwright {
namespace {

constexpr int mostRecentOnStartPage = 5;

class SampleCard : public QAbstractButton {
public:
    explicit SampleCard(const Sample& sample)
        : m_picture(QString(":/start/%1.jpg").arg(sample.name)), m_text(sample.text)
    {
        setObjectName(QString("start.") + sample.name);
        setText(sample.title);
        setAccessibleDescription(m_text);
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
        setMinimumSize(120, 190);
        setMaximumHeight(340);
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            click();
        else
            QAbstractButton::keyPressEvent(event);
    }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        constexpr int wordsHeight = 88;
        QPainter painter(this);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        QPainterPath outline;
        outline.addRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 8, 8);
        painter.fillPath(outline, underMouse() ? theme::control : theme::panel);
        const QRect area = rect().adjusted(0, 0, 0, -wordsHeight);
        const QImage fitted = m_picture.scaled(area.size() * devicePixelRatioF(), Qt::KeepAspectRatioByExpanding,
                                               Qt::SmoothTransformation);
        QRectF shown({}, area.size() * devicePixelRatioF());
        shown.moveCenter(QRectF(fitted.rect()).center());
        painter.setClipPath(outline);
        painter.drawImage(area, fitted, shown);
        painter.setClipping(false);
        painter.strokePath(outline, QPen(underMouse() || hasFocus() ? theme::accent : theme::control, 1.5));

        const QRect words(12, area.bottom() + 11, width() - 24, wordsHeight - 12);
        painter.setPen(theme::mutedText);
        painter.drawText(words.adjusted(0, 24, 0, 0), Qt::TextWordWrap, m_text);
        QFont title = font();
        title.setPixelSize(15);
        title.setWeight(QFont::DemiBold);
        painter.setFont(title);
        painter.setPen(theme::text);
        painter.drawText(words, Qt::AlignTop, text());
    }

private:
    QImage m_picture;
    QString m_text;
};

QPushButton* startLink(QString text, const QString& iconName)
{
    auto* button = new QPushButton(icon(iconName), ' ' + text.replace('&', "&&"));
    button->setProperty("role", "link");
    button->setAutoDefault(true);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return button;
}

QBoxLayout* addStartColumn(QHBoxLayout& row, const QString& heading, int stretch)
{
    auto* column = new QVBoxLayout;
    auto* entries = new QVBoxLayout;
    entries->setSpacing(0);
    column->addWidget(plainLabel(heading, "muted"));
    column->addLayout(entries);
    column->addStretch();
    row.addLayout(column, stretch);
    return entries;
}

} // namespace

StartPage::StartPage(Workbench& workbench, const std::function<void(const Sample&)>& start)
    : QFrame(&workbench), m_workbench(workbench)
{
    setObjectName("startPage");
    hide();
    auto* content = new QWidget;
    content->setMaximumSize(1240, 660);
    auto* around = new QGridLayout(this);
    around->setContentsMargins(28, 12, 28, 12);
    around->addWidget(content);
    auto* column = new QVBoxLayout(content);
    column->setSpacing(14);
    column->addWidget(plainLabel("What would you like to light?", "title"));

    auto* cards = new QHBoxLayout;
    for (const Sample& sample : startingSamples()) {
        auto* card = new SampleCard(sample);
        connect(card, &QAbstractButton::clicked, this, [start, &sample] { start(sample); });
        cards->addWidget(card);
    }
    column->addLayout(cards, 1);
    auto* lists = new QHBoxLayout;
    m_links = addStartColumn(*lists, "Your own", 2);
    m_recent = addStartColumn(*lists, "Recent", 3);
    column->addSpacing(4);
    column->addLayout(lists);

    workbench.installEventFilter(this);
    connect(&workbench.document(), &Document::sceneReset, this, &QWidget::hide);
    connect(&workbench.document(), &Document::sceneChanged, this, &QWidget::hide);
}

void StartPage::addLink(const QString& text, const QString& iconName, const std::function<void()>& run)
{
    QPushButton* button = startLink(text, iconName);
    button->setObjectName("start." + iconName);
    connect(button, &QPushButton::clicked, this, run);
    m_links->addWidget(button);
}

void StartPage::showWith(const QStringList& recentFiles, const std::function<void(const QString&)>& open)
{
    while (m_recent->count() > 0)
        delete m_recent->itemAt(0)->widget();
    for (const QString& path : recentFiles.mid(0, mostRecentOnStartPage)) {
        const QFileInfo file(path);
        QPushButton* button = startLink(file.fileName() + "   —   " + QDir::toNativeSeparators(file.path()), "open");
        button->setObjectName("start.recent");
        connect(button, &QPushButton::clicked, this, [open, path] { open(path); });
        m_recent->addWidget(button);
    }
    if (recentFiles.isEmpty())
        m_recent->addWidget(plainLabel("Projects that you open or save are listed here.", "muted"));
    show();
    cover();
    findChild<QAbstractButton*>()->setFocus();
}

bool StartPage::eventFilter(QObject* /*watched*/, QEvent* event)
{
    // Later, since the window's layout raises the docks' tabs.
    if (!isHidden() && (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest))
        QMetaObject::invokeMethod(this, &StartPage::cover, Qt::QueuedConnection);
    return false;
}

void StartPage::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        hide();
}

void StartPage::hideEvent(QHideEvent* /*event*/)
{
    m_workbench.centralWidget()->setFocus();
}

void StartPage::cover()
{
    setGeometry(m_workbench.rect().adjusted(0, m_workbench.menuBar()->height(), 0, -m_workbench.statusBar()->height()));
    raise();
}

} // namespace lampwright
