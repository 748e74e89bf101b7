#pragma once

#include "render/scene/scene.h"

#include <QObject>
#include <QSet>
#include <QUndoStack>

#include <functional>

namespace lampwright {

/// A place on a model, by the names of its part and material. An empty name is any.
struct PickedSurface {
    Id object = 0;
    QString part;
    QString material;
};

/// The open scene, with its undo history and selection. Every change to the scene goes through here.
///
/// With a playhead set, scene() has its lights as the cues leave them there, or as a look has them, so that every panel
/// and tool acts on what the user sees, and their changes to lights go into editedCue() or shownLook(). The playhead is
/// a way of looking, like the selection.
class Document : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<void(Scene&)>;

    explicit Document(QObject* parent = nullptr);

    /// As shown.
    const Scene& scene() const { return m_scene; }
    /// As it is saved: with the lights as listed, whatever the playhead shows.
    Scene baseScene() const;
    QUndoStack& undoStack() { return m_undoStack; }

    /// Replaces the scene, and forgets history and selection.
    void reset(Scene scene);

    /// Applies `change` as one undo step named `text`. A change that leaves the scene as it was adds no step; one that
    /// would make it invalid is dropped, reported by editRefused(), and returns false. One that touches cues, looks or
    /// the installation is applied to the base scene, so `change` may run twice.
    bool edit(const QString& text, const Edit& change);

    /// A drag or scrub: any number of previews, each applied to the scene as it was at the start, then one undo step.
    /// An edit() in the middle of one commits it, an undo cancels it, and later previews then do nothing.
    void beginGesture(const QString& text);
    bool preview(const Edit& change);
    void commitGesture();
    void cancelGesture();
    void endGesture(bool keep) { keep ? commitGesture() : cancelGesture(); }
    bool inGesture() const { return m_gestureStart.has_value(); }

    /// Moves the view. The camera is saved with the project, but looking around is no edit: it adds no undo step, and
    /// undoing other edits leaves the view where it is.
    void navigate(const Camera& camera);

    /// Lights, objects and meters, in the order picked; the last is the active one.
    const std::vector<Id>& selection() const { return m_selection; }
    bool isSelected(Id id) const { return m_selected.contains(id); }
    void select(std::vector<Id> ids);
    /// The layout that all of the selection belongs to, or null.
    const Layout* selectedLayout() const;
    /// The surface last clicked, which says what in a selected model is meant.
    const PickedSurface& pickedSurface() const { return m_pickedSurface; }
    void pickSurface(const PickedSurface& surface);

    void showBase() { movePlayhead({}); }
    void showTime(double seconds) { movePlayhead(Playhead{seconds}); }
    /// Its look: see sceneAfter(). The playhead stays with the cue when that is retimed. 0 is the base scene.
    void showCue(Id cue) { movePlayhead(cue ? std::optional(Playhead{0, cue}) : std::nullopt); }
    /// 0 is the base scene.
    void showLook(Id look) { movePlayhead(look ? std::optional(Playhead{.look = look}) : std::nullopt); }
    /// Of the playhead; nothing while the base scene or a look is shown.
    std::optional<double> time() const;
    /// The last cue to have started at the playhead, or 0.
    Id editedCue() const;
    /// 0, and empty, where no look is on show.
    Id shownLook() const { return m_playhead ? m_playhead->look : 0; }
    QString shownLookName() const;
    /// Whether a change to a cue carries on into the later ones that do not set that property. At first it does not.
    void setTracking(bool tracks) { m_tracks = tracks; }

signals:
    /// Before sceneChanged(), for an edit, undo, redo or reset, but not for the previews of a gesture.
    void aboutToAnnounceStep();
    /// After every edit, preview, undo, redo, navigation and reset, and where the playhead changes a light.
    void sceneChanged();
    /// time(), editedCue() or shownLook() may have changed.
    void playheadMoved();
    void sceneReset();
    void selectionChanged();
    void surfacePicked();
    void gestureChanged(bool active);
    void editRefused(const QString& reason);
    /// An edit of that name was made while a cue or look was on show, and has changed what they all share.
    void changedEverywhere(const QString& text);

private:
    class Step;

    struct Playhead {
        double seconds = 0;
        Id cue = 0;  ///< Whose look is shown, if any.
        Id look = 0; ///< Shown instead of any moment of the cues.

        bool operator==(const Playhead&) const = default;
    };

    /// What an edit or a gesture starts from.
    struct Start {
        Scene base;
        Id look = 0; ///< The cue or look that takes the edit.
        Scene shown; ///< Only with a `look`.
    };

    Start start() const;
    /// The base scene with the change applied; nothing if that is refused.
    std::optional<Scene> changed(const Start& from, const Edit& change);
    /// Keeps the cue that an edit is about to change in full view.
    void stayWithCue(const Start& from, const Scene& edited);
    /// Leaves the document without a scene until setBase().
    Scene takeBase();
    void setBase(Scene base);
    /// As setBase(), but plays the cues again for just the lights that the edit has changed.
    void setEdited(const Start& from, Scene edited);
    Scene atPlayhead(const Scene& base) const;
    void movePlayhead(const std::optional<Playhead>& playhead);
    void pushStep(const QString& text, Start from);
    /// Returns whether that changed the selection.
    bool setSelection(std::vector<Id> ids);
    /// Reports a new scene, and selects what it holds of `selection`.
    void announce(std::vector<Id> selection);

    Scene m_scene;
    std::optional<Playhead> m_playhead;
    std::vector<Light> m_listedLights; ///< Those of the base scene, while there is a playhead.
    bool m_tracks = false;
    std::optional<Start> m_gestureStart;
    QString m_gestureText;
    std::vector<Id> m_selection;
    QSet<Id> m_selected;
    PickedSurface m_pickedSurface;
    QUndoStack m_undoStack;
};

} // namespace lampwright
