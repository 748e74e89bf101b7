#pragma once

#include "render/scene/scene.h"

#include <QObject>
#include <QUndoStack>

#include <functional>

namespace lampwright {

/// The open scene, with its undo history and selection. Every change to the scene goes through here.
class Document : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<void(Scene&)>;

    explicit Document(QObject* parent = nullptr);

    const Scene& scene() const { return m_scene; }
    QUndoStack& undoStack() { return m_undoStack; }

    /// Replaces the scene, and forgets history and selection.
    void reset(Scene scene);

    /// Applies `change` as one undo step named `text`. A change that leaves the scene as it was adds no step; one that
    /// would make it invalid is dropped, reported by editRefused(), and returns false.
    bool edit(const QString& text, const Edit& change);

    /// A drag or scrub: any number of previews, each applied to the scene as it was at the start, then one undo step.
    /// An edit() in the middle of one commits it, an undo cancels it, and later previews then do nothing.
    void beginGesture(const QString& text);
    bool preview(const Edit& change);
    void commitGesture();
    void cancelGesture();
    bool inGesture() const { return m_gestureStart.has_value(); }

    /// Moves the view. The camera is saved with the project, but looking around is no edit: it adds no undo step, and
    /// undoing other edits leaves the view where it is.
    void navigate(const Camera& camera);

    /// Lights, objects and meters, in the order picked; the last is the active one.
    const std::vector<Id>& selection() const { return m_selection; }
    void select(std::vector<Id> ids);

signals:
    /// After every edit, preview, undo, redo, navigation and reset.
    void sceneChanged();
    void sceneReset();
    void selectionChanged();
    void gestureChanged(bool active);
    void editRefused(const QString& reason);

private:
    class Step;

    /// `base` with the change applied; nothing if that is refused.
    std::optional<Scene> changed(const Scene& base, const Edit& change);
    /// Reports a new scene, and selects what it holds of `selection`.
    void announce(std::vector<Id> selection);

    Scene m_scene;
    std::optional<Scene> m_gestureStart;
    QString m_gestureText;
    std::vector<Id> m_selection;
    QUndoStack m_undoStack;
};

} // namespace lampwright
