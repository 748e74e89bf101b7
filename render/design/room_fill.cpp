#include "render/design/room_fill.h"

#include "render/design/aiming.h"
#include "render/design/fill_search.h"
#include "render/design/mounts.h"
#include "render/design/placing.h"
#include "render/lights/traits.h"
#include "render/scene/item_kinds.h"
#include "render/scene/rounding.h"
#include "render/scene/words.h"

namespace lampwright {
namespace {

void clearRoom(Scene& scene, const Room& room, OtherLights others)
{
    if (others == OtherLights::Keep)
        return;
    QSet<Id> inGrids;
    for (const Layout& layout : scene.layouts)
        if (layout.shape == LayoutShape::Grid)
            inGrids += QSet<Id>(layout.lights.begin(), layout.lights.end());
    const std::vector<Id> homes = homesOf(scene);
    std::vector<Id> unwanted;
    for (size_t i = 0; i < homes.size(); ++i) {
        if (homes[i] != room.id)
            continue;
        scene.lights[i].enabled = false;
        if (others == OtherLights::Remove || inGrids.contains(scene.lights[i].id))
            unwanted.push_back(scene.lights[i].id);
    }
    const Scene before = scene;
    removeItems(scene, unwanted);
    followLights(scene, before);
}

/// Plumb, with its length along the room's.
Light hungIn(const Room& room, Light light, std::optional<double> height)
{
    const PlanFrame frame(room.outline);
    const dvec2 size = traitsOf(light).hasSize ? sizeOf(light) : dvec2(0);
    const bool isTurned = size.x != size.y && (size.x > size.y) != (frame.size.x >= frame.size.y);
    const bool shinesUp = traitsOf(light).hasAim && aimOf(light.direction).direction.y > 0.999;
    light.subject.reset();
    setAim(light, aimOf({0, shinesUp ? 1 : -1, 0}, atHeight(isTurned ? quarterTurned(frame.axis) : frame.axis, 0)));
    light.enabled = true;
    light.dimmer = 1;
    const double highest = room.ceiling() - (shinesUp && !height ? room.height / 5 : mountingGap(light));
    light.position =
        atHeight(heartOf(room.outline), roundedToStep(std::min(room.floor + height.value_or(infinity), highest), 1e-4));
    light.mount = Fixing::Free;
    light.mount = mountOf(light, room) == Fixing::Free || mountOf(light, room) == Fixing::Wall ? Fixing::Pendant
                                                                                               : mountOf(light, room);
    return light;
}

QString gridsText(const Arrangement& arrangement)
{
    if (arrangement.grids.size() > 1)
        return " in " + counted(arrangement.grids.size(), "grid");
    const LightGrid& grid = arrangement.grids[0];
    if (arrangement.count() == 1)
        return {};
    if (std::min(grid.counts.x, grid.counts.y) == 1)
        return QString(" in a row, %1 apart").arg(lengthText(grid.counts.x > 1 ? grid.pitch.x : grid.pitch.y));
    return QString(", %1 by %2 apart").arg(lengthText(grid.pitch.x), lengthText(grid.pitch.y));
}

QString adviceOn(const RoomReading& reading)
{
    const auto misses = [&](const FigureKind& kind) {
        return std::ranges::any_of(figuresOf(reading),
                                   [&](const Figure& each) { return each.kind == &kind && !each.meetsTarget(); });
    };
    return misses(figures::mean)           ? "No more of this fixture fit."
           : misses(figures::ugr)          ? "Choose a luminaire that glares less, or one of fewer lumens."
           : misses(figures::powerDensity) ? "Choose a more efficient luminaire."
                                           : "Try a wider beam, or paler surfaces.";
}

} // namespace

bool canBeFilled(const Scene& scene, const Room& room)
{
    const RoomTarget target = targetAmong(room, tasksIn(scene, room));
    return target.lux > 0 || target.walls > 0 || target.ceiling > 0 || target.cylindrical > 0;
}

Proposal fillRooms(const Scene& scene, const RoomFill& fill, const Progress& progress)
{
    std::vector<const Room*> rooms;
    for (const Room& room : scene.rooms)
        if (std::ranges::count(fill.rooms, room.id) > 0 && canBeFilled(scene, room))
            rooms.push_back(&room);
    if (rooms.empty())
        throw Error(R"(there is nothing to fill: no room has a "use" or a "target" in lux)");

    Proposal proposal{scene};
    for (const Room* room : rooms)
        clearRoom(proposal.scene, *room, fill.others);
    std::map<Id, FillOutcome> arrangements;
    std::map<Id, std::vector<Id>> added;
    const auto fillOne = [&](const Room& room) {
        const Light fixture = hungIn(room, fill.fixture, fill.height);
        const Scene before = proposal.scene;
        removeItems(proposal.scene, std::exchange(added[room.id], {}));
        followLights(proposal.scene, before);
        const size_t first = proposal.scene.lights.size();
        arrangements[room.id] = fewestFor(proposal.scene, room, fixture, fill.tile, progress.stop);
        addArrangement(proposal.scene, room, fixture, arrangements[room.id].arrangement);
        for (const Light& light : std::span(proposal.scene.lights).subspan(first))
            added[room.id].push_back(light.id);
    };
    const auto count = static_cast<double>(rooms.size());
    for (double done = 0; const Room* room : rooms) {
        progress.report(0.75 * done++ / count);
        try {
            fillOne(*room);
        } catch (const Error& error) {
            if (rooms.size() == 1)
                throw;
            proposal.shortfalls << capitalised(error.message()) + '.';
        }
    }

    // A later room's light may have spoilt an earlier one's evenness, through a door or a window.
    RoomChecks checks;
    const auto readingOf = [&](const Room& room) -> const RoomReading& {
        Scene unlit = proposal.scene;
        std::erase_if(unlit.lights, [](const Light& light) { return !traitsOf(light).hasPosition; });
        checks.update(unlit);
        return checks.check(room.id, progress.stop);
    };
    for (double done = 0; const Room* room : rooms) {
        progress.report(0.75 + 0.25 * done++ / count);
        const RoomReading& reading = readingOf(*room);
        if (room != rooms.back() && arrangements.contains(room->id) && arrangements[room->id].isEven &&
            !reading.workPlane.reading.meets(reading.workPlane.meter.target))
            fillOne(*room);
    }

    size_t fixtures = 0;
    double area = 0;
    for (const Room* room : rooms) {
        const RoomReading& reading = proposal.rooms.emplace_back(readingOf(*room));
        fixtures += added[room->id].size();
        area += reading.area;
        if (const QStringList misses = missesOf(reading); !misses.isEmpty() && arrangements.contains(room->id))
            proposal.shortfalls << QString("%1: %2. %3").arg(room->name, misses.join("; "), adviceOn(reading));
    }
    proposal.summary =
        counted(fixtures, "fixture") + (rooms.size() == 1 ? gridsText(arrangements.begin()->second.arrangement)
                                                          : " in " + counted(rooms.size(), "room"));
    if (const std::optional<double> watts = wattsOf(fill.fixture))
        proposal.summary += QString(": %L1 W, %L2 W/m²")
                                .arg(*watts * double(fixtures), 0, 'f', 0)
                                .arg(*watts * double(fixtures) / area, 0, 'f', 1);
    proposal.summary += '.';
    return proposal;
}

} // namespace lampwright
