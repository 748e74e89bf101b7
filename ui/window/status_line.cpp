#include "ui/window/status_line.h"

#include "ui/theme.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/jobs.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QStyle>
#include <QToolButton>

namespace lampwright {

StatusLine::StatusLine(const Document& document, const Viewport& viewport, Jobs& jobs)
    : m_hint(plainLabel({}, "muted")),
      m_message(plainLabel({})),
      m_pictureState(plainLabel({}, "muted")),
      m_scope(plainLabel("Direct light only", "badge"))
{
    setSizeGripEnabled(false);
    setFixedHeight(26);
    setContentsMargins(8, 0, 8, 0);
    m_message->setObjectName("statusMessage");
    m_pictureState->setObjectName("pictureState");
    for (QLabel* label : {m_hint, m_message}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        addWidget(label, 1);
    }
    m_message->hide();

    m_pictureState->setFixedWidth(fontMetrics().horizontalAdvance("Metered EV −88.8  ·  Refining 88%"));
    m_pictureState->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_scope->setObjectName("lightScope");
    m_scope->setFixedWidth(fontMetrics().horizontalAdvance("With bounced light") + 24);
    m_scope->setAlignment(Qt::AlignCenter);
    m_scope->setToolTip("Whether the picture holds light that bounces off surfaces. View ▸ Bounce switches it.");
    QWidget* jobPanel = makeJobPanel(jobs);
    addPermanentWidget(jobPanel);
    jobPanel->hide();
    addPermanentWidget(m_pictureState);
    addPermanentWidget(m_scope);

    m_messageTimer.setSingleShot(true);
    connect(&m_messageTimer, &QTimer::timeout, this, [this] {
        m_message->hide();
        m_hint->show();
    });
    connect(&viewport, &Viewport::hintChanged, m_hint, &QLabel::setText);
    const auto followPicture = [this, &viewport] { showPictureState(viewport); };
    connect(&viewport, &Viewport::frameShown, this, followPicture);
    connect(&viewport, &Viewport::failed, this, followPicture);
    connect(&document, &Document::sceneChanged, this, followPicture);
}

void StatusLine::say(const QString& message, Tone tone)
{
    m_message->setProperty("role", tone == Tone::Refusal ? "warning" : "");
    style()->polish(m_message);
    m_message->setText(message);
    m_hint->hide();
    m_message->show();
    m_messageTimer.start(tone == Tone::Refusal ? 8000 : 4000);
}

QWidget* StatusLine::makeJobPanel(Jobs& jobs)
{
    auto* panel = new QWidget;
    QLabel* title = plainLabel({});
    auto* bar = new QProgressBar;
    bar->setFixedWidth(120);
    auto* cancel = new QToolButton;
    cancel->setObjectName("cancelJob");
    cancel->setText("Cancel");
    cancel->setStyleSheet("padding: 0 4px");
    auto* row = new QHBoxLayout(panel);
    row->setContentsMargins({});
    row->addWidget(title);
    row->addWidget(bar);
    row->addWidget(cancel);

    connect(cancel, &QToolButton::clicked, &jobs, &Jobs::cancelShown);
    connect(&jobs, &Jobs::progressed, panel, [panel, title, bar](const QString& text, double fraction) {
        title->setText(title->fontMetrics().elidedText(text, Qt::ElideMiddle, 280));
        bar->setValue(qRound(100 * fraction));
        panel->setVisible(!text.isEmpty());
    });
    return panel;
}

void StatusLine::showPictureState(const Viewport& viewport)
{
    const Frame& frame = viewport.frame();
    const FrameRequest& request = viewport.request();
    const bool isOutdated = frame.quality == FrameQuality::Refined || frame.isEmpty();
    const QString quality = viewport.hasFailed()   ? "No picture"
                            : viewport.isSettled() ? "Refined"
                            : request.interacting  ? "Draft"
                            : isOutdated           ? "Drawing…"
                                                   : QString("Refining %1%").arg(qRound(100 * frame.progress));
    m_pictureState->setText(QString("%1EV %L2  ·  %3")
                                .arg(request.scene.camera.exposure ? "" : "Metered ")
                                .arg(request.scene.camera.exposure.value_or(frame.display.exposure), 0, 'f', 1)
                                .arg(quality));
    m_scope->setText(viewport.showsBounce() ? "With bounced light" : "Direct light only");
}

} // namespace lampwright
