#pragma once

#include "render/design/daylight/room_forecasts.h"
#include "render/design/room_check.h"
#include "render/report/isolines.h"
#include "ui/window/latest_work.h"

namespace lampwright {

class Document;
class Viewport;

struct LiveRoom {
    RoomReading reading;
    std::vector<Isoline> isolines;
    bool isForeseen = false; ///< It has only a work plane, and that from the kept shares of the sky.
};

/// Keeps the readings of the rooms that the viewport shows up to date, off the GUI thread. While something is dragged
/// it only finds out which rooms that touches, and foresees their work planes if it is the daylight.
class LiveRooms : public QObject {
    Q_OBJECT

public:
    LiveRooms(Document& document, Viewport& viewport, QObject* parent);

    /// Its latest reading, or null.
    const LiveRoom* find(Id room) const;
    /// Whether that is of the present scene.
    bool isCurrent(Id room) const { return m_rooms.contains(room) && !m_outdated.contains(room); }
    size_t outdatedCount() const { return m_outdated.size(); }
    bool isDone() const { return !m_isAwaited && m_outdated.empty(); }
    /// Why there are no readings; empty if there are.
    const QString& problem() const { return m_problem; }

signals:
    void changed();

private:
    void followViewport();
    void ask();
    /// Part of the work.
    void foresee(const Room& room);

    Document& m_document;
    Viewport& m_viewport;
    std::shared_ptr<const Scene> m_asked = std::make_shared<const Scene>();
    bool m_askedInDrag = false;
    bool m_isAwaited = false;
    std::map<Id, std::shared_ptr<const LiveRoom>> m_rooms;
    std::set<Id> m_outdated;
    QString m_problem;
    RoomChecks m_checks; ///< These three are for the work alone.
    RoomForecasts m_forecasts;
    std::map<Id, std::shared_ptr<const LiveRoom>> m_checked;
    LatestWork m_work;
};

} // namespace lampwright
