#include "ui/cues/cues.h"

#include "render/scene/words.h"
#include "ui/cues/cue_panel.h"
#include "ui/cues/show_exposure.h"
#include "ui/cues/transport.h"
#include "ui/theme.h"
#include "ui/viewport/overlay/overlay.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QDockWidget>
#include <QMenu>

namespace lampwright {
namespace {

/// Wires the parts together, and owns the commands.
class CueDesk : public QObject {
public:
    explicit CueDesk(Workbench& workbench);

private:
    QAction* addCueCommand(const MenuEntry& entry, const std::function<void()>& run);
    QList<QAction*> makeCommands();
    void reveal();
    void record(bool takesChanges);
    void followState();
    void markViewport(Overlay& overlay) const;

    Workbench& m_workbench;
    Document& m_document;
    Transport* m_transport;
    Recorder* m_recorder;
    Wipe* m_wipe;
    QMenu* m_menu;
    CuePanel* m_panel = nullptr;
    QDockWidget* m_dock = nullptr;
    QAction* m_play = nullptr;
    QAction* m_delete = nullptr;
    QAction* m_showBase = nullptr;
    QList<QAction*> m_needCues;
    std::pair<Id, bool> m_marked; ///< The cue and whether it plays, as the viewport shows them.
};

CueDesk::CueDesk(Workbench& workbench)
    : QObject(&workbench),
      m_workbench(workbench),
      m_document(workbench.document()),
      m_transport(new Transport(m_document, workbench.viewport(), this)),
      m_recorder(new Recorder(m_document, this)),
      m_wipe(new Wipe(m_document, workbench.viewport(), this)),
      m_menu(workbench.addSubmenu(MenuSection::ToolsDesign, "C&ues"))
{
    new ShowExposure(workbench, *m_wipe);
    m_panel = new CuePanel(workbench, makeCommands(), *m_recorder, *m_wipe);
    m_dock = workbench.addDock("Cues", m_panel, Qt::BottomDockWidgetArea);
    m_dock->hide();

    connect(m_dock->toggleViewAction(), &QAction::toggled, this, [this](bool isOpen) {
        if (!isOpen && !m_dock->isHidden()) // The whole window went out of sight.
            return;
        m_recorder->setWatching(isOpen);
        if (!isOpen) {
            if (m_document.time())
                m_document.showBase();
            m_wipe->setLook({});
        }
    });
    connect(&m_document, &Document::sceneReset, this, [this] {
        if (!m_document.scene().cues.empty())
            reveal();
    });
    connect(&m_document, &Document::playheadMoved, this, &CueDesk::followState);
    connect(m_transport, &Transport::playingChanged, this, &CueDesk::followState);
    connect(&workbench.viewport(), &Viewport::aboutToPaint, this, &CueDesk::markViewport);
    followState();
}

QAction* CueDesk::addCueCommand(const MenuEntry& entry, const std::function<void()>& run)
{
    return m_workbench.addCommand(m_menu, entry, run);
}

/// Returns those for the dock.
QList<QAction*> CueDesk::makeCommands()
{
    QAction* timeline = addCueCommand(
        {"&Timeline", "timeline", {"Ctrl+T"}, "Shows or hides the cues, which change lights over time."}, [this] {
            if (m_panel->isVisible())
                m_dock->close();
            else
                reveal();
        });
    m_workbench.addToToolBar(ToolBarSection::Camera, timeline);
    m_menu->addSeparator();

    QAction* recordCue = addCueCommand(
        {"&Record Cue", "record", Qt::Key_I, "Moves what you have changed since coming to this look into a new cue."},
        [this] { record(true); });
    recordCue->setIconText("Record");
    QAction* add = addCueCommand({"&New Cue", "add", {"Shift+I"}, "Adds an empty cue, which your next edits go into."},
                                 [this] { record(false); });
    m_delete = addCueCommand({"&Delete Cue", "delete"}, [this] { m_panel->timeline().deleteShownCue(); });
    m_delete->setIconText("Delete");
    m_menu->addSeparator();

    m_play = addCueCommand({"&Play or Pause", "play", Qt::Key_Space}, [this] {
        reveal();
        m_transport->isPlaying() ? m_transport->pause() : m_transport->play();
    });
    const auto addStep = [this](const MenuEntry& entry, int direction) {
        return addCueCommand(entry, [this, direction] {
            reveal();
            m_transport->step(direction);
        });
    };
    QAction* previous = addStep({"Pre&vious Cue", "previous", Qt::Key_Comma}, -1);
    QAction* next = addStep({"Ne&xt Cue", "next", Qt::Key_Period}, 1);
    QAction* loop = addCueCommand({"&Loop", "loop"}, [] {});
    loop->setCheckable(true);
    connect(loop, &QAction::toggled, m_transport, &Transport::setLooping);
    m_showBase = addCueCommand({"Show &Base Scene"}, [this] { m_document.showBase(); });
    m_needCues = {m_play, previous, next, loop};
    return {previous, m_play, next, loop, nullptr, recordCue, add, m_delete};
}

void CueDesk::reveal()
{
    bringForward(m_dock);
    m_recorder->setWatching(true);
}

void CueDesk::record(bool takesChanges)
{
    m_transport->pause();
    if (m_document.shownLook())
        m_document.showBase();
    reveal();
    const std::optional<double> exposure = m_workbench.viewport().shownExposure();
    const size_t changed = takesChanges ? m_recorder->changes().size() : 0;
    const bool fixesExposure = !m_document.scene().camera.exposure;
    takesChanges ? m_recorder->record(exposure) : m_recorder->addEmptyCue(exposure);
    m_panel->refresh();

    const QString name = lookName(m_document.scene(), m_document.editedCue());
    QString news = changed > 0 ? QString("Recorded %1 in %2.").arg(counted(changed, "light"), name)
                               : QString("Added %1. Change some lights to fill it.").arg(name);
    if (fixesExposure && m_document.scene().camera.exposure)
        news += " The exposure is now fixed, so that fades show.";
    m_workbench.say(news);
}

void CueDesk::followState()
{
    for (QAction* action : std::as_const(m_needCues))
        action->setEnabled(!m_document.scene().cues.empty());
    m_delete->setEnabled(m_document.editedCue() != 0);
    m_showBase->setEnabled(m_document.time() || m_document.shownLook());
    const std::pair state(m_document.editedCue(), m_transport->isPlaying());
    if (std::exchange(m_marked, state) != state) {
        m_play->setIcon(icon(state.second ? "pause" : "play"));
        m_workbench.viewport().update();
    }
}

/// A frame round the picture says, where the user is looking, that edits go into a cue.
void CueDesk::markViewport(Overlay& overlay) const
{
    if (!m_document.editedCue())
        return;
    const dvec2 size = overlay.projection().size;
    const bool isPlaying = m_transport->isPlaying();
    if (!isPlaying)
        overlay.stroke(std::vector<dvec2>{{0, 0}, {size.x, 0}, size, {0, size.y}, {0, 0}}, {cueColor, 4, false});
    overlay.label({size.x / 2, size.y - 10},
                  (isPlaying ? "Playing " : "Editing cue ") + lookName(m_document.scene(), m_document.editedCue()),
                  cueColor, Qt::AlignHCenter | Qt::AlignBottom);
}

} // namespace

void installCues(Workbench& workbench)
{
    new CueDesk(workbench);
}

} // namespace lampwright
