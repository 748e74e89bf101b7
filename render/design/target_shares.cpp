#include "render/design/target_shares.h"

#include "render/design/room_reach.h"
#include "render/scene/surfaces.h"

namespace lampwright {
namespace {

/// Those with a target, in the order of RoomReading::parts().
std::vector<Gauge> targetGaugesOf(const RoomGauges& room)
{
    using enum RoomGauges::Surface;
    std::vector<Gauge> gauges{room.workPlane()};
    for (const RoomGauges::Surface surface : {Walls, Ceiling, Faces})
        gauges.push_back(room.spreadOver(surface, 256, 0));
    std::ranges::move(room.taskAreas(), std::back_inserter(gauges));
    std::erase_if(gauges, [](const Gauge& gauge) { return !hasTarget(gauge.meter); });
    return gauges;
}

} // namespace

TargetShares::TargetShares(const Scene& scene, const MeasureOptions& options) : m_scene(scene)
{
    const std::shared_ptr<const RayScene> rays = RayScene::of(surfacesOf(scene));
    const auto add = [&](std::vector<Gauge> gauges, const std::vector<Light>& lights) {
        if (gauges.empty())
            return;
        Section& section = m_sections.emplace_back(options);
        for (const Light& light : lights)
            section.lights.insert(light.id);
        m_gauges.insert(m_gauges.end(), gauges.begin(), gauges.end());
        m_sectionOf.resize(m_gauges.size(), &section);
        section.gauges = std::move(gauges);
    };
    add(gaugesOf(scene, *rays), scene.lights);
    const std::vector<Id> homes = homesOf(scene);
    for (const Room& room : scene.rooms)
        if (hasLightTarget(scene, room))
            add(targetGaugesOf(RoomGauges(scene, room, *rays)),
                RoomReach(scene, room, *rays).lightsAmong(scene, homes));
}

void TargetShares::mix(const std::vector<Light>& lights)
{
    Scene mixed = m_scene;
    for (Section& section : m_sections) {
        mixed.lights.clear();
        std::ranges::copy_if(
            lights, std::back_inserter(mixed.lights), [&](Id id) { return section.lights.contains(id); }, &Item::id);
        section.shares.update(mixed, section.gauges);
    }
}

void TargetShares::settle(const Progress& progress)
{
    const double part = 1 / static_cast<double>(m_sections.size());
    for (size_t i = 0; i < m_sections.size(); ++i)
        m_sections[i].shares.settle(progress.stage(part * static_cast<double>(i), part * static_cast<double>(i + 1)));
}

std::vector<MeterReading> TargetShares::readings() const
{
    std::vector<MeterReading> all;
    for (const Section& section : m_sections)
        std::ranges::move(section.shares.readings(), std::back_inserter(all));
    return all;
}

std::vector<MeterReading> TargetShares::inOrder(const std::vector<MeterReading>& meters,
                                                const std::vector<RoomReading>& rooms) const
{
    std::vector<MeterReading> all;
    all.reserve(m_gauges.size());
    for (const Meter& meter : m_scene.meters)
        all.push_back(*std::ranges::find(meters, meter.id, &MeterReading::meter));
    for (const RoomReading& room : rooms)
        for (const AreaReading* part : room.parts())
            if (hasTarget(part->meter))
                all.push_back(part->reading);
    return all;
}

std::vector<double> TargetShares::shareOf(size_t gauge, const Light& light) const
{
    const Section& section = *m_sectionOf[gauge];
    return section.lights.contains(light.id) ? section.shares.shareAt(m_gauges[gauge].meter.id, light)
                                             : std::vector<double>();
}

bool hasLightTarget(const Scene& scene, const Room& room)
{
    const std::vector<Meter> tasks = tasksIn(scene, room);
    const RoomTarget target = targetAmong(room, tasks);
    return target.lux || target.uniformity || target.walls || target.ceiling || target.cylindrical ||
           std::ranges::any_of(tasks, hasTarget);
}

} // namespace lampwright
