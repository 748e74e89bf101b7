#include "render/trace/live/live_light.h"

#include "render/rays/parallel.h"
#include "render/scene/surfaces.h"

#include <numeric>

namespace lampwright {
namespace {

constexpr unsigned setsForBase = 64;
constexpr unsigned setsForEdit = 16;
constexpr unsigned liveScouts = 3072;

constexpr size_t mostKeptEdited = 4; // They stay drawn at rest.

/// Paths at each sensor after each round.
constexpr std::array<unsigned, 5> roundPaths{3, 8, 16, 24, 32};

bool everyLight(Id /*light*/)
{
    return true;
}

bool shinesAlike(const Light& a, const Light& b)
{
    return a == b || (weightOf(a) == weightOf(b) && (weightOf(a) == dvec3(0) || emitterOf(a) == emitterOf(b)));
}

} // namespace

std::vector<LiveMember> LiveLight::Rig::members(const std::function<bool(Id)>& isWanted) const
{
    std::vector<LiveMember> found;
    for (const Light& light : lights)
        if (const dvec3 weight = isWanted(light.id) ? weightOf(light) : dvec3(0); weight != dvec3(0))
            found.push_back({{emitterOf(light), weight}, isDrawn(light)});
    return found;
}

void LiveLight::update(const Scene& scene, std::vector<Light> lights, const ivec2& size, bool withGloss, bool isMoving)
{
    if (!m_withBounce)
        std::erase_if(lights, std::not_fn(isSky));
    const std::shared_ptr<const RayScene> rays =
        isMoving ? RayScene::whileMoving(m_rays, surfacesOf(scene)) : RayScene::of(surfacesOf(scene));
    const Projection projection(scene.camera, size);
    const bool isFirst = m_layers.size() != (withGloss ? 2 : 1);
    const bool hasNewSurfaces = isFirst || rays != m_rays;
    const bool hasSky = std::ranges::any_of(lights, isSky);
    const bool hasNewView =
        hasNewSurfaces || projection != m_projection || hasSky != std::ranges::any_of(m_now.lights, isSky);
    const bool hasNewLights = lights != m_now.lights;
    if (isFirst) {
        m_layers = {LiveLayer(withGloss ? ViewGrid::Kind::Glossy : ViewGrid::Kind::Solid)};
        if (withGloss)
            m_layers.emplace_back(ViewGrid::Kind::Mirrored);
    }
    if (hasNewLights) {
        m_now.lights = std::move(lights);
        followEdit();
    }
    if (hasNewLights || isFirst)
        m_layers.back().setSky({m_now.lights, false});
    m_isShown &= !hasNewLights && !hasNewView;
    if (!hasNewView)
        return;

    if (hasNewSurfaces || m_isChanged) {
        takeAsBase();
        m_survey.reset();
    }
    m_rays = rays;
    m_projection = projection;
    m_isGroupForThisView = false;
    m_round = 0;
    for (LiveLayer& layer : m_layers)
        layer.setView(rays, projection, hasSky);
    // Only now can the lights be ranked.
    if (!m_now.lights.empty() && m_now.drawnCount() == 0) {
        chooseDrawn();
        m_base = m_now;
        baseGroup().setDrawn(m_base.members(everyLight));
        for (LiveLayer& layer : m_layers)
            layer.forget();
    }
}

std::set<Id> LiveLight::changedLights() const
{
    std::set<Id> changed;
    std::unordered_map<Id, size_t> before = placesOf(m_base.lights);
    for (const Light& light : m_now.lights) {
        const auto old = before.extract(light.id);
        if (!old || !shinesAlike(light, m_base.lights[old.mapped()]) ||
            m_now.undrawn.contains(light.id) != m_base.undrawn.contains(light.id))
            changed.insert(light.id);
    }
    for (const auto& [id, place] : before)
        changed.insert(id);
    return changed;
}

/// A few edited lights are drawn, for their sharp shadows. Many new ones are not.
void LiveLight::followEdit()
{
    const std::unordered_map<Id, size_t> present = placesOf(m_now.lights);
    std::erase_if(m_now.undrawn, [&](Id id) { return !present.contains(id); });
    const std::set<Id> changed = changedLights();
    const std::unordered_map<Id, size_t> known = placesOf(m_base.lights);
    const bool hasRoom = m_now.drawnCount() <= 2 * mostDrawn;
    for (const Id id : changed) {
        if (m_now.lights.size() <= mostDrawn || (changed.size() <= mostDrawn && hasRoom))
            m_now.undrawn.erase(id);
        else if (present.contains(id) && !known.contains(id))
            m_now.undrawn.insert(id);
    }
    if (std::exchange(m_changed, changedLights()) != m_changed)
        m_change = {};
    m_isChanged = !m_changed.empty();
    if (m_isChanged)
        m_edited = m_changed.size() <= mostKeptEdited ? m_changed : std::set<Id>();
}

void LiveLight::takeAsBase()
{
    m_base = m_now;
    m_baseGroup.reset();
    m_changed.clear();
    m_change = {};
    m_isChanged = false;
    m_round = 0;
    for (LiveLayer& layer : m_layers)
        layer.takeAsBase();
}

/// A light takes a drawn one's place only if it gives far more, since the change costs all that is remembered.
void LiveLight::chooseDrawn()
{
    constexpr double loyalty = 3;
    constexpr double noticeableWorth = 0.01;
    constexpr double patternWorth = 10; // The sensors would blur a gobo.
    if (m_now.lights.size() <= mostDrawn) {
        m_now.undrawn.clear();
        return;
    }
    const std::vector<double>& worth = baseGroup().worth();
    std::vector<std::pair<double, Id>> ranks;
    for (size_t member = 0; const Light& light : m_base.lights) {
        const double own = weightOf(light) == dvec3(0) ? 0 : worth[member++] * (light.gobo.image ? patternWorth : 1);
        const double standing = m_now.undrawn.contains(light.id) ? own : loyalty * own + noticeableWorth;
        ranks.emplace_back(m_edited.contains(light.id) ? infinity : standing, light.id);
    }
    std::ranges::stable_sort(ranks, std::greater(), &std::pair<double, Id>::first);
    size_t places = std::clamp(m_now.drawnCount(), mostDrawn, mostDrawn + mostKeptEdited);
    // In a crowd, one that does not stand out shows no shadow or highlight of its own.
    while (ranks.size() > 4 * mostDrawn && places > 1 && ranks[places - 1].first < 2 * noticeableWorth)
        --places;
    m_now.undrawn.clear();
    for (size_t i = places; i < ranks.size(); ++i)
        m_now.undrawn.insert(ranks[i].second);
}

std::shared_ptr<LightGroup> LiveLight::groupOf(const std::vector<LiveMember>& members, unsigned virtualSets)
{
    const ViewGrid& view = m_layers[0].coarseGrid();
    const bool hasSun = std::ranges::any_of(members, &Emitter::isDistant, &LiveMember::emitter);
    const bool hasSky = std::ranges::any_of(members, &Emitter::sky, &LiveMember::emitter);
    if (hasSun && (!m_survey || (hasSky && !m_survey->apertures))) {
        std::vector<Sensor> sensors;
        for (size_t i = 0; i < view.count(); ++i)
            if (view.lit[i])
                sensors.push_back(view.sensors[i]);
        m_survey.emplace(*m_rays, sensors, hasSky, liveScouts);
    }
    static const Survey none;
    return std::make_shared<LightGroup>(m_rays, members, view, m_survey ? *m_survey : none,
                                        m_withBounce ? virtualSets : 0);
}

LightGroup& LiveLight::baseGroup()
{
    if (!m_baseGroup) {
        m_baseGroup = groupOf(m_base.members(everyLight), setsForBase);
        m_isGroupForThisView = true;
    }
    return *m_baseGroup;
}

std::vector<Light> LiveLight::drawnLights() const
{
    std::vector<Light> drawn;
    std::ranges::copy_if(m_now.lights, std::back_inserter(drawn),
                         [this](const Light& light) { return m_now.isDrawn(light); });
    return drawn;
}

void LiveLight::sketch()
{
    if (std::exchange(m_isShown, true))
        return;
    ++m_version;
    if (!m_isChanged) {
        for (LiveLayer& layer : m_layers)
            layer.showBase(baseGroup());
        return;
    }
    const auto isChanged = [this](Id id) { return m_changed.contains(id); };
    if (!m_change.before) {
        m_change.before = groupOf(m_base.members(isChanged), setsForEdit);
        if (m_now.lights.size() <= 2 * mostDrawn + m_changed.size())
            m_change.others = groupOf(m_base.members(std::not_fn(isChanged)), setsForEdit);
    }
    m_change.after = groupOf(m_now.members(isChanged), setsForEdit);
    for (LiveLayer& layer : m_layers)
        layer.showChange(baseGroup(), m_change);
}

void LiveLight::refine(const std::stop_token& stop)
{
    sketch();
    if (m_isChanged)
        takeAsBase();
    if (m_round == 0) {
        if (!m_isGroupForThisView) {
            m_baseGroup.reset();
            m_survey.reset();
        }
        chooseDrawn();
        m_changed = changedLights();
        if (m_isChanged = !m_changed.empty(); m_isChanged) {
            m_isShown = false;
            sketch();
            takeAsBase();
        }
    }
    if (m_round == roundPaths.size())
        return;
    for (LiveLayer& layer : m_layers) {
        layer.refine(baseGroup(), roundPaths[m_round], stop);
        ++m_version;
    }
    ++m_round;
}

double LiveLight::progress() const
{
    return m_isChanged || m_round == 0 ? 0 : static_cast<double>(roundPaths[m_round - 1]) / roundPaths.back();
}

} // namespace lampwright
