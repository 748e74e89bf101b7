#include "ui/rooms/live_rooms.h"

#include "ui/viewport/viewport.h"

namespace lampwright {

LiveRooms::LiveRooms(Document& document, Viewport& viewport, QObject* parent)
    : QObject(parent), m_document(document), m_viewport(viewport)
{
    connect(&viewport, &Viewport::requested, this, &LiveRooms::followViewport);
    connect(&m_work, &LatestWork::failed, this, [this](const QString& message) {
        m_rooms.clear();
        m_outdated.clear();
        m_isAwaited = false;
        m_problem = message;
        emit changed();
    });
}

const LiveRoom* LiveRooms::find(Id room) const
{
    const auto found = m_rooms.find(room);
    return found == m_rooms.end() ? nullptr : found->second.get();
}

void LiveRooms::followViewport()
{
    const FrameRequest& request = m_viewport.request();
    if (request.scene.rooms.empty() && m_asked->rooms.empty())
        return;
    const auto partsThatCount = [](const Scene& scene) {
        return std::tie(scene.rooms, scene.lights, scene.meters, scene.objects, scene.accepted);
    };
    // The start of a drag stops the tracing at once, and its end resumes it.
    const bool isTurn = std::exchange(m_askedInDrag, request.interacting) != request.interacting && !isDone();
    // In a drag the last question is answered first, or a steady stream of changes would starve them all.
    if (isTurn || (!(m_askedInDrag && m_isAwaited) && partsThatCount(request.scene) != partsThatCount(*m_asked)))
        ask();
}

void LiveRooms::foresee(const Room& room)
{
    if (std::optional<AreaReading> plane = m_forecasts.workPlaneOf(room.id)) {
        const MeterTarget& target = plane->meter.target;
        m_checked[room.id] = std::make_shared<const LiveRoom>(
            RoomReading{room.id, room.name, areaOf(room.outline), {target.lux, target.uniformity}, *plane},
            isolinesOf(plane->meter, plane->reading), true);
    }
}

void LiveRooms::ask()
{
    m_asked = std::make_shared<const Scene>(m_viewport.request().scene);
    m_isAwaited = true;
    m_work.start([this, asked = m_asked, inDrag = m_askedInDrag,
                  selection = m_document.selection()](const LatestWork::Run& run) {
        m_checks.update(*asked);
        std::erase_if(m_checked, [&](const auto& entry) { return !findById(asked->rooms, entry.first); });
        std::vector<Id> outdated = m_checks.outdated();

        std::ranges::stable_partition(outdated, [&](Id id) { return std::ranges::count(selection, id) > 0; });
        const auto publish = [&](size_t done) {
            run.deliver([this, rooms = m_checked,
                         left = std::set(outdated.begin() + static_cast<std::ptrdiff_t>(done), outdated.end())] {
                m_rooms = rooms;
                m_outdated = left;
                m_isAwaited = false;
                m_problem.clear();
                emit changed();
                followViewport();
            });
        };
        m_forecasts.update(*asked);
        for (const Id room : outdated)
            foresee(*findById(asked->rooms, room));
        publish(0);
        // Daylight takes long to settle, so every room gets its forecast first.
        for (size_t i = 0; !inDrag && i < outdated.size(); ++i) {
            if (m_forecasts.prepare(outdated[i], run.stop)) {
                foresee(*findById(asked->rooms, outdated[i]));
                publish(0);
            }
        }
        for (size_t done = 0; !inDrag && done < outdated.size(); publish(++done)) {

            const RoomReading& reading = m_checks.check(outdated[done], run.stop);
            m_checked[reading.room] = std::make_shared<const LiveRoom>(
                reading, isolinesOf(reading.workPlane.meter, reading.workPlane.reading));
        }
        for (size_t i = 0; !inDrag && i < asked->rooms.size(); ++i)
            m_forecasts.prepare(asked->rooms[i].id, run.stop);
    });
}

} // namespace lampwright
