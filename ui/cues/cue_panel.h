#pragma once

#include "ui/cues/recorder.h"
#include "ui/cues/timeline.h"
#include "ui/cues/wipe.h"

class QComboBox;
class QHBoxLayout;

namespace lampwright {

class PropertyEditor;
class Workbench;

/// The Cues dock's content: buttons for `actions`, the timeline, and the fields of the cue on show.
class CuePanel : public QWidget {
public:
    /// A null action is a gap.
    CuePanel(Workbench& workbench, const QList<QAction*>& actions, const Recorder& recorder, Wipe& wipe);

    Timeline& timeline() const { return *m_timeline; }
    void refresh();

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    QHBoxLayout* makeHeader(const QList<QAction*>& actions);
    void makeFields(Workbench& workbench);
    void followPlayhead();
    void listLooks();

    Document& m_document;
    const Recorder& m_recorder;
    Wipe& m_wipe;
    Timeline* m_timeline;
    QLabel* m_clock;
    QLabel* m_target;
    QComboBox* m_compared;
    QWidget* m_fields;
    std::vector<PropertyEditor*> m_editors;
    Id m_shownCue = 0;
    Id m_shownLook = 0;
};

} // namespace lampwright
