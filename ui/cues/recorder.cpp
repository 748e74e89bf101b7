#include "ui/cues/recorder.h"

#include "render/scene/names.h"
#include "render/scene/playback.h"
#include "render/scene/rounding.h"

namespace lampwright {
namespace {

constexpr double usualFadeSeconds = 2;
constexpr double usualHoldSeconds = 2;

} // namespace

Recorder::Recorder(Document& document, QObject* parent) : QObject(parent), m_document(document)
{
    connect(&document, &Document::playheadMoved, this, [this] {
        if (m_watches && m_document.editedCue() != m_cue)
            mark();
    });
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &Recorder::follow);
    connect(&document, &Document::sceneReset, this, &Recorder::mark);
}

void Recorder::setWatching(bool watches)
{
    if (std::exchange(m_watches, watches) != watches)
        mark();
}

std::vector<Light> Recorder::look() const
{
    return sceneAfter(m_document.baseScene(), m_cue).lights;
}

void Recorder::mark()
{
    m_cue = m_document.editedCue();
    m_lights.clear();
    const Cue* cue = findById(m_document.scene().cues, m_cue);
    m_cueChanges = cue ? cue->lights : QMap<Id, CueChange>();
    follow();
}

/// Lights that are new, of a new type or newly arranged start from how they are now.
void Recorder::follow()
{
    if (!m_watches)
        return;
    const Scene& scene = m_document.scene();
    for (const Layout& layout : scene.layouts)
        if (const Layout* old = findById(m_layouts, layout.id); !old || *old != layout)
            for (const Id light : layout.lights)
                m_lights.erase(light);
    m_layouts = scene.layouts;
    for (const Light& light : look())
        if (const auto [marked, isNew] = m_lights.try_emplace(light.id, light); !isSameKind(marked->second, light))
            marked->second = light;
}

std::map<Id, LightValues> Recorder::changes() const
{
    std::map<Id, LightValues> changes;
    for (const Light& light : m_watches ? look() : std::vector<Light>())
        if (const auto marked = m_lights.find(light.id); marked != m_lights.end())
            if (LightValues values = cueableChanges(marked->second, light); !values.empty())
                changes[light.id] = std::move(values);
    return changes;
}

void Recorder::record(std::optional<double> exposure)
{
    const std::map<Id, LightValues> moved = changes();
    if (m_cue && m_cueChanges.empty() && !moved.empty())
        mark();
    else
        addCue("Record Cue", moved, exposure);
}

void Recorder::addEmptyCue(std::optional<double> exposure)
{
    addCue("Add Cue", {}, exposure);
}

/// At the playhead where that has been put in a gap; else a while after the cue on show, and before the next.
Cue Recorder::nextCue() const
{
    const Scene& scene = m_document.scene();
    const std::vector<const Cue*> cues = cuesInOrder(scene);
    const Cue* shown = findById(scene.cues, m_document.editedCue());
    const auto next = shown ? std::ranges::find(cues, shown) + 1 : cues.begin();
    const double free = shown ? shown->time + shown->fade : 0;
    const double limit = next == cues.end() ? infinity : (*next)->time;

    Cue cue;
    cue.name = uniqueName(QString("Cue %1").arg(cues.size() + 1), namesOf(scene.cues));
    const double now = m_document.time().value_or(0);
    const double wanted = now > free || !shown ? now : std::min(free + usualHoldSeconds, (free + limit) / 2);
    cue.time = std::clamp(roundedToStep(wanted, 0.1), shown ? shown->time : 0, limit);
    cue.fade = std::min(usualFadeSeconds, roundedToStep(std::min(limit, 1e6) - cue.time, 0.1));
    return cue;
}

void Recorder::addCue(const QString& text, const std::map<Id, LightValues>& moved, std::optional<double> exposure)
{
    Cue cue = nextCue();
    for (const auto& [light, values] : moved)
        cue.lights[light].values = values;
    const Id shown = m_document.editedCue();
    const auto change = [&](Scene& scene) {
        auto place = std::ranges::find(scene.cues, shown, &Item::id);
        for (Light& light : scene.lights) {
            if (!moved.contains(light.id))
                continue;
            if (!shown)
                setValues(light, cueableChanges(light, m_lights.at(light.id)));
            else if (m_cueChanges.contains(light.id))
                place->lights[light.id] = m_cueChanges.value(light.id);
            else
                place->lights.remove(light.id);
        }
        scene.cues.insert(shown ? place + 1 : scene.cues.begin(), cue);
        if (!scene.camera.exposure && exposure)
            scene.camera.exposure = roundedToStep(*exposure, 0.01);
    };
    if (m_document.edit(text, change))
        m_document.showCue(cue.id);
}

} // namespace lampwright
