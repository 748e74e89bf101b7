#include "ui/document.h"

#include "render/scene/validation.h"
#include "ui/scene_delta.h"

#include <unordered_set>

namespace lampwright {
namespace {

size_t selectableCount(const Scene& scene)
{
    return scene.lights.size() + scene.objects.size() + scene.meters.size();
}

/// `ids` without repeats, and without any that `scene` lacks.
std::vector<Id> presentIn(const Scene& scene, std::vector<Id> ids)
{
    std::unordered_set<Id> absent(ids.begin(), ids.end());
    const auto tickOff = [&](const auto& items) {
        for (auto item = items.begin(); item != items.end() && !absent.empty(); ++item)
            absent.erase(item->id);
    };
    tickOff(scene.lights);
    tickOff(scene.objects);
    tickOff(scene.meters);
    std::erase_if(ids, [&](Id id) { return !absent.insert(id).second; });
    return ids;
}

} // namespace

/// An edit that has already been applied.
class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& text, Scene before)
        : QUndoCommand(text),
          m_document(document),
          m_delta(std::move(before), document.m_scene),
          m_selection(document.m_selection)
    {
    }

    void redo() override
    {
        if (!std::exchange(m_fresh, false))
            undo();
    }

    void undo() override
    {
        m_document.cancelGesture();
        const size_t count = selectableCount(m_document.m_scene);
        m_delta.swapInto(m_document.m_scene);
        // Whatever comes back is selected as it was.
        const bool addsOrRemoves = count != selectableCount(m_document.m_scene);
        m_document.announce(addsOrRemoves ? std::exchange(m_selection, m_document.m_selection)
                                          : m_document.m_selection);
    }

private:
    Document& m_document;
    SceneDelta m_delta;
    std::vector<Id> m_selection;
    bool m_fresh = true;
};

Document::Document(QObject* parent) : QObject(parent) {}

void Document::reset(Scene scene)
{
    cancelGesture();
    m_scene = std::move(scene);
    m_undoStack.clear();
    announce({});
    emit sceneReset();
}

bool Document::edit(const QString& text, const Edit& change)
{
    commitGesture();
    std::optional<Scene> edited = changed(m_scene, change);
    if (edited && *edited != m_scene) {
        std::swap(m_scene, *edited);
        m_undoStack.push(new Step(*this, text, std::move(*edited)));
        announce(m_selection);
    }
    return edited.has_value();
}

void Document::beginGesture(const QString& text)
{
    commitGesture();
    m_gestureStart = m_scene;
    m_gestureText = text;
    emit gestureChanged(true);
}

bool Document::preview(const Edit& change)
{
    std::optional<Scene> edited = m_gestureStart ? changed(*m_gestureStart, change) : std::nullopt;
    if (edited && *edited != m_scene) {
        m_scene = std::move(*edited);
        announce(m_selection);
    }
    return edited.has_value();
}

void Document::commitGesture()
{
    std::optional<Scene> start = std::exchange(m_gestureStart, {});
    if (!start)
        return;
    if (*start != m_scene)
        m_undoStack.push(new Step(*this, m_gestureText, std::move(*start)));
    emit gestureChanged(false);
}

void Document::cancelGesture()
{
    std::optional<Scene> start = std::exchange(m_gestureStart, {});
    if (!start)
        return;
    m_scene = std::move(*start);
    announce(m_selection);
    emit gestureChanged(false);
}

void Document::navigate(const Camera& camera)
{
    Scene view;
    view.camera = camera;
    if (camera == m_scene.camera || problemWith(view))
        return;
    m_scene.camera = camera;
    if (m_gestureStart)
        m_gestureStart->camera = camera;
    emit sceneChanged();
}

void Document::select(std::vector<Id> ids)
{
    ids = presentIn(m_scene, std::move(ids));
    if (ids == m_selection)
        return;
    m_selection = std::move(ids);
    emit selectionChanged();
}

std::optional<Scene> Document::changed(const Scene& base, const Edit& change)
{
    Scene scene = base;
    change(scene);
    if (const std::optional<QString> problem = problemWith(scene, base)) {
        emit editRefused(*problem);
        return {};
    }
    return scene;
}

void Document::announce(std::vector<Id> selection)
{
    // Listeners to either signal find the scene and the selection in agreement.
    selection = presentIn(m_scene, std::move(selection));
    const bool reselects = selection != m_selection;
    m_selection = std::move(selection);
    emit sceneChanged();
    if (reselects)
        emit selectionChanged();
}

} // namespace lampwright
