#include "ui/cues/cue_panel.h"

#include "render/scene/playback.h"
#include "render/scene/words.h"
#include "ui/theme.h"
#include "ui/widgets/property_editor.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace lampwright {
namespace {

/// A property of the cue with the id that `cue` holds at the time.
Binding cueBinding(const Id& cue, const Property<Cue>& property)
{
    const auto get = [&cue, &property](const Scene& scene, size_t) {
        const Cue* found = findById(scene.cues, cue);
        return found ? property.get(*found) : Value();
    };
    return {.info = property,
            .name = "cue." + property.key,
            .count = 1,
            .get = get,
            .fallback = get,
            .set = [&cue, &property](Scene& scene, size_t, const Value& value) {
                if (Cue* found = findById(scene.cues, cue))
                    property.set(*found, value);
            }};
}

/// Each light that the cue changes, with what it changes.
QString contentsOf(const Scene& scene, const Cue& cue)
{
    constexpr int mostListed = 16;
    QStringList lines;
    for (const Light& light : scene.lights) {
        const auto change = cue.lights.find(light.id);
        if (change == cue.lights.end())
            continue;
        if (lines.size() == mostListed) {
            lines << "…";
            break;
        }
        QStringList labels;
        for (const auto& [key, value] : change->values)
            if (const Property<Light>* property = findProperty(light, key))
                labels << (key != "enabled" ? property->label.toLower() : value == Value(true) ? "on" : "off");
        lines << (light.name + ": " + labels.join(", ")).toHtmlEscaped();
    }
    return lines.isEmpty() ? QString() : "<p style='white-space: pre'>" + lines.join("<br>");
}

} // namespace

CuePanel::CuePanel(Workbench& workbench, const QList<QAction*>& actions, const Recorder& recorder, Wipe& wipe)
    : m_document(workbench.document()),
      m_recorder(recorder),
      m_wipe(wipe),
      m_timeline(new Timeline(m_document)),
      m_clock(plainLabel({})),
      m_target(plainLabel({})),
      m_compared(new QComboBox),
      m_fields(new QWidget)
{
    m_target->setObjectName("cueTarget");
    m_target->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_target->setMinimumHeight(26);
    makeFields(workbench);
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_target, 1);
    footer->addWidget(m_fields);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 0, 8, 4);
    column->setSpacing(3);
    column->addLayout(makeHeader(actions));
    column->addWidget(m_timeline, 1);
    column->addLayout(footer);

    connect(&m_document, &Document::playheadMoved, this, &CuePanel::followPlayhead);
    connect(&m_document, &Document::sceneReset, this, &CuePanel::refresh);
    connect(&m_document.undoStack(), &QUndoStack::indexChanged, this, &CuePanel::refresh);
    connect(&wipe, &Wipe::lookChanged, this, &CuePanel::listLooks);
    connect(m_timeline, &Timeline::renameWanted, this, [this] {
        auto* name = findChild<QLineEdit*>("cue.name");
        name->setFocus();
        name->selectAll();
    });
}

QHBoxLayout* CuePanel::makeHeader(const QList<QAction*>& actions)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    for (QAction* action : actions) {
        if (!action) {
            m_clock->setFixedWidth(76);
            m_clock->setAlignment(Qt::AlignCenter);
            row->addWidget(m_clock);
            continue;
        }
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setObjectName(action->objectName());
        button->setIconSize({18, 18});
        button->setFocusPolicy(Qt::TabFocus);
        button->setToolButtonStyle(row->indexOf(m_clock) < 0 ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
        row->addWidget(button);
    }
    row->addStretch();
    m_compared->setObjectName("compareWith");
    m_compared->setAccessibleName("Compare with");
    m_compared->setToolTip("Shows another look beside this one, with a divider to drag.");
    m_compared->setFixedWidth(130);
    connect(m_compared, &QComboBox::activated, this, [this](int index) {
        m_wipe.setLook(index == 0 ? std::nullopt : std::optional<Id>(m_compared->itemData(index).toULongLong()));
    });
    row->addWidget(plainLabel("Compare with", "muted"));
    row->addSpacing(4);
    row->addWidget(m_compared);
    return row;
}

void CuePanel::makeFields(Workbench& workbench)
{
    auto* row = new QHBoxLayout(m_fields);
    row->setContentsMargins({});
    auto* tracks = new QCheckBox("Track into later cues");
    tracks->setObjectName("trackCues");
    tracks->setToolTip("Lets your edits carry on into the later cues, up to one that sets that property itself.");
    connect(tracks, &QCheckBox::toggled, &m_document, &Document::setTracking);
    connect(&m_document, &Document::sceneReset, tracks, [tracks] { tracks->setChecked(false); });
    row->addWidget(tracks);
    row->addSpacing(8);
    for (const Property<Cue>& property : propertiesOf<Cue>()) {
        auto* editor =
            m_editors.emplace_back(new PropertyEditor(workbench.document(), cueBinding(m_shownCue, property)));
        editor->setFixedWidth(property.kind == PropertyKind::Text ? 120 : 56);
        row->addWidget(plainLabel(property.label, "muted"));
        row->addWidget(editor);
    }
}

void CuePanel::followPlayhead()
{
    if (!isVisible())
        return;
    const std::optional<double> now = m_document.time();
    m_clock->setText(now ? QString("%L1 s").arg(*now, 0, 'f', 2) : QString());
    if (m_document.editedCue() != m_shownCue || m_document.shownLook() != m_shownLook)
        refresh();
    for (PropertyEditor* editor : m_editors)
        editor->refresh();
}

void CuePanel::refresh()
{
    if (!isVisible())
        return;
    const Scene& scene = m_document.scene();
    m_shownCue = m_document.editedCue();
    const Cue* cue = findById(scene.cues, m_shownCue);
    m_fields->setVisible(cue != nullptr);
    QString text = !cue ? "Edits change the base scene."
                        : QString("Edits to lights change cue “%1”, which sets %2.")
                              .arg(cue->name, counted(cue->lights.size(), "light"));
    m_shownLook = m_document.shownLook();
    if (m_shownLook)
        text = QString("Edits to lights change the look “%1”.").arg(m_document.shownLookName());
    if (const size_t changed = m_recorder.changes().size(); changed > 0)
        text += QString("  %1 to record.").arg(counted(changed, "changed light"));
    m_target->setText(text);
    m_target->setToolTip(cue ? contentsOf(scene, *cue) : QString());
    QPalette colors = m_target->palette();
    colors.setColor(QPalette::WindowText, cue ? cueColor : theme::mutedText);
    m_target->setPalette(colors);
    listLooks();
    followPlayhead();
}

void CuePanel::listLooks()
{
    QStringList names{"Nothing", "Base scene"};
    QVariantList ids{QVariant(), qulonglong(0)};
    for (const Cue* cue : cuesInOrder(m_document.scene())) {
        names << cue->name;
        ids << qulonglong(cue->id);
    }
    // Rows stay where they can, since the list may be open while the show plays.
    while (m_compared->count() > names.size())
        m_compared->removeItem(m_compared->count() - 1);
    m_compared->addItems(names.sliced(m_compared->count()));
    for (int row = 0; row < names.size(); ++row) {
        m_compared->setItemText(row, names[row]);
        m_compared->setItemData(row, ids[row]);
    }
    m_compared->setCurrentIndex(m_wipe.look() ? m_compared->findData(qulonglong(*m_wipe.look())) : 0);
    m_compared->setEnabled(!m_document.scene().cues.empty());
}

} // namespace lampwright
