#include "ui/document.h"

#include "render/design/mounts.h"
#include "render/scene/holding.h"
#include "render/scene/item_kinds.h"
#include "render/scene/looks.h"
#include "render/scene/playback.h"
#include "render/scene/recording.h"
#include "render/scene/subject.h"
#include "render/scene/validation.h"
#include "render/scene/variants.h"
#include "ui/scene_delta.h"

#include <unordered_set>

namespace lampwright {
namespace {

/// `ids` without repeats, and without any that `scene` lacks.
std::vector<Id> presentIn(const Scene& scene, std::vector<Id> ids)
{
    std::unordered_set<Id> absent(ids.begin(), ids.end());
    const auto tickOff = [&](const auto& items) {
        for (auto item = items.begin(); item != items.end() && !absent.empty(); ++item)
            absent.erase(item->id);
    };
    visitSelectable(tickOff, scene);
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
          m_delta(std::move(before), document.baseScene()),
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
        Scene base = m_document.takeBase();
        m_delta.swapInto(base);
        m_document.setBase(std::move(base));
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

Scene Document::baseScene() const
{
    Scene base = m_scene;
    if (m_playhead)
        base.lights = m_listedLights;
    return base;
}

void Document::reset(Scene scene)
{
    cancelGesture();
    m_playhead.reset();
    setBase(std::move(scene));
    m_undoStack.clear();
    announce({});
    emit sceneReset();
}

bool Document::edit(const QString& text, const Edit& change)
{
    commitGesture();
    Start from = start();
    std::optional<Scene> edited = changed(from, change);
    if (edited && *edited != from.base) {
        setEdited(from, std::move(*edited));
        pushStep(text, std::move(from));
        announce(m_selection);
    }
    return edited.has_value();
}

void Document::beginGesture(const QString& text)
{
    commitGesture();
    m_gestureStart = start();
    m_gestureText = text;
    emit gestureChanged(true);
}

bool Document::preview(const Edit& change)
{
    std::optional<Scene> edited = m_gestureStart ? changed(*m_gestureStart, change) : std::nullopt;
    if (edited && (m_playhead || *edited != m_scene)) {
        setEdited(*m_gestureStart, std::move(*edited));
        announce(m_selection);
    }
    return edited.has_value();
}

void Document::commitGesture()
{
    std::optional<Start> from = std::exchange(m_gestureStart, {});
    if (!from)
        return;
    if (from->base != baseScene())
        pushStep(m_gestureText, std::move(*from));
    emit gestureChanged(false);
}

void Document::cancelGesture()
{
    std::optional<Start> from = std::exchange(m_gestureStart, {});
    if (!from)
        return;
    setBase(std::move(from->base));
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
        m_gestureStart->base.camera = m_gestureStart->shown.camera = camera;
    emit sceneChanged();
}

const Layout* Document::selectedLayout() const
{
    const Layout* layout = m_selection.empty() ? nullptr : layoutOf(m_scene, m_selection.back());
    if (!layout)
        return nullptr;
    const QSet<Id> members(layout->lights.begin(), layout->lights.end());
    return std::ranges::all_of(m_selection, [&](Id id) { return members.contains(id); }) ? layout : nullptr;
}

void Document::select(std::vector<Id> ids)
{
    if (setSelection(std::move(ids)))
        emit selectionChanged();
}

void Document::pickSurface(const PickedSurface& surface)
{
    m_pickedSurface = surface;
    emit surfacePicked();
}

bool Document::setSelection(std::vector<Id> ids)
{
    ids = presentIn(m_scene, std::move(ids));
    if (ids == m_selection)
        return false;
    m_selected = {ids.begin(), ids.end()};
    m_selection = std::move(ids);
    return true;
}

std::optional<double> Document::time() const
{
    return m_playhead && !m_playhead->look ? std::optional(m_playhead->seconds) : std::nullopt;
}

QString Document::shownLookName() const
{
    const Look* look = findById(m_scene.looks, shownLook());
    return look ? look->name : QString();
}

Id Document::editedCue() const
{
    if (!m_playhead || m_playhead->cue || m_playhead->look)
        return m_playhead ? m_playhead->cue : 0;
    const Cue* cue = cueAt(m_scene, m_playhead->seconds);
    return cue ? cue->id : 0;
}

Document::Start Document::start() const
{
    const Id look = shownLook() ? shownLook() : editedCue();
    return {baseScene(), look, look ? m_scene : Scene()};
}

std::optional<Scene> Document::changed(const Start& from, const Edit& change)
{
    Scene scene = from.look ? from.shown : from.base;
    change(scene);
    if (!from.look) {
        holdLooks(scene, from.base);
    } else if (!problemWith(scene, from.shown)) {
        // What moving an object does to its lights is no part of the look.
        if (scene.objects == from.shown.objects)
            keepAims(scene, from.shown);
        scene = withEditInLook(from.base, from.look, from.shown, scene, change);
    }
    if (!m_tracks)
        holdOtherCues(scene, from.base, from.look);
    followRooms(scene, from.base);
    followInVariants(scene, from.base, followRooms);
    followLights(scene, from.base);
    followLinks(scene, from.base);
    keepAims(scene, from.base);
    if (const std::optional<QString> problem = problemWith(scene, from.base)) {
        emit editRefused(*problem);
        return {};
    }
    return scene;
}

void Document::stayWithCue(const Start& from, const Scene& edited)
{
    if (!from.look || !time() || edited.cues == from.base.cues)
        return;
    const double now = m_playhead->seconds;
    const Cue* latest = cueAt(edited, now);
    const auto isFading = [now](const Cue& cue) { return cue.time <= now && now < cue.time + cue.fade; };
    if (!latest || latest->id != from.look || std::ranges::any_of(edited.cues, isFading))
        m_playhead->cue = from.look;
}

Scene Document::takeBase()
{
    if (m_playhead)
        m_scene.lights = std::move(m_listedLights);
    return std::move(m_scene);
}

void Document::setBase(Scene base)
{
    if (shownLook() ? !findById(base.looks, shownLook()) : base.cues.empty())
        m_playhead.reset();
    if (!m_playhead) {
        m_scene = std::move(base);
        return;
    }
    const Cue* cue = findById(base.cues, m_playhead->cue);
    m_playhead = cue ? Playhead{cue->time + cue->fade, cue->id} : Playhead{m_playhead->seconds, 0, m_playhead->look};
    m_scene = atPlayhead(base);
    m_listedLights = std::move(base.lights);
}

void Document::setEdited(const Start& from, Scene edited)
{
    const std::optional<Playhead> before = m_playhead;
    stayWithCue(from, edited);
    const auto places = m_playhead && m_playhead == before ? lightsToReplay(edited, baseScene()) : std::nullopt;
    if (!places) {
        setBase(std::move(edited));
        return;
    }
    m_listedLights = std::exchange(edited.lights, {});
    for (const size_t place : *places)
        edited.lights.push_back(m_listedLights[place]);
    const std::vector<Light> replayed = atPlayhead(edited).lights;
    edited.lights = std::move(m_scene.lights);
    for (size_t i = 0; i < replayed.size(); ++i)
        edited.lights[(*places)[i]] = replayed[i];
    m_scene = std::move(edited);
}

Scene Document::atPlayhead(const Scene& base) const
{
    if (const Look* look = findById(base.looks, m_playhead->look))
        return sceneInLook(base, *look);
    return m_playhead->cue ? sceneAfter(base, m_playhead->cue) : sceneAt(base, m_playhead->seconds);
}

void Document::movePlayhead(const std::optional<Playhead>& playhead)
{
    commitGesture();
    const std::vector<Light> before = m_scene.lights;
    Scene base = takeBase();
    m_playhead = playhead;
    setBase(std::move(base));
    if (m_scene.lights != before)
        emit sceneChanged();
    emit playheadMoved();
}

void Document::pushStep(const QString& text, Start from)
{
    // An undo may come while the cue or look is out of sight, so the step says what it changed.
    const Look* before = findCueOrLook(from.base, from.look);
    const Look* after = findCueOrLook(m_scene, from.look);
    const bool keepsLights = !after || from.base.lights == m_listedLights;
    const bool isInCue = before && after && before->lights != after->lights &&
                         from.base.cues.size() == m_scene.cues.size() && keepsLights;
    if (after && (!keepsLights || from.base.rooms != m_scene.rooms || from.base.objects != m_scene.objects))
        emit changedEverywhere(text);
    m_undoStack.push(
        new Step(*this, isInCue ? QString("%1 in “%2”").arg(text, after->name) : text, std::move(from.base)));
}

void Document::announce(std::vector<Id> selection)
{
    if (!inGesture())
        emit aboutToAnnounceStep();
    // Listeners to either signal find the scene and the selection in agreement.
    const bool reselects = setSelection(std::move(selection));
    emit sceneChanged();
    if (reselects)
        emit selectionChanged();
    emit playheadMoved();
}

} // namespace lampwright
