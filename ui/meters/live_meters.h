#pragma once

#include "render/report/isolines.h"
#include "render/trace/meter_shares.h"
#include "ui/window/latest_work.h"

#include <QTimer>

namespace lampwright {

class Document;
class Viewport;

struct LiveReading {
    Meter meter; ///< As it was read.
    MeterReading reading;
    std::vector<Isoline> isolines;
};

struct LightShare {
    Id light = 0;
    QString name;
    double lux = 0; ///< Of a meter's mean.
};

/// The two selected lights, or else the two strongest; the stronger first. `shares` has the greatest first.
std::optional<std::pair<LightShare, LightShare>> lightsToCompare(const std::vector<LightShare>& shares,
                                                                 const std::vector<Id>& selection);

/// The meters at one moment.
struct MeterReport {
    std::vector<LiveReading> readings;
    size_t focus = 0;               ///< The reading that `shares` belong to.
    std::vector<LightShare> shares; ///< The greatest first.
    double progress = 1;            ///< 1 once there is nothing left to trace.
    std::uint64_t rayCount = 0;     ///< Over all edits.
    QString problem;                ///< Why there are no readings.
};

/// Keeps the readings of the scene that the viewport shows up to date, off the GUI thread. During a drag it takes only
/// a first look, on a sliver of one core.
class LiveMeters : public QObject {
    Q_OBJECT

public:
    LiveMeters(Document& document, Viewport& viewport, QObject* parent);

    const MeterReport& report() const { return m_report; }
    /// The meter last selected, or else the first; null if none has been read.
    const LiveReading* focus() const;
    /// Whether the report has fallen noticeably behind the scene, as while an object is dragged.
    bool isLate() const { return m_isLate; }
    /// Whether the report is of the present scene, and final.
    bool isDone() const { return !m_isPending && !m_isAwaited && m_report.progress == 1; }
    bool isSettled(const LiveReading& live) const { return !m_isLate && live.reading.settled(); }
    /// Whether it reads the project's lights, and not a solo, a cue or a preview of them.
    bool readsProject() const;

signals:
    void changed();

private:
    void followViewport();
    void followSelection();
    void askSoon();
    void ask();
    void receive(MeterReport report);

    Document& m_document;
    Viewport& m_viewport;
    std::shared_ptr<const Scene> m_asked = std::make_shared<const Scene>();
    bool m_askedInDrag = false;
    Id m_focus = 0;
    MeterReport m_report;
    bool m_isPending = false; ///< The scene has changed since it was last asked about.
    bool m_isAwaited = false; ///< The last question has no answer yet.
    bool m_isLate = false;
    QTimer m_patience;
    QTimer m_pause;
    MeterShares m_shares; ///< For the work alone.
    LatestWork m_work;
};

} // namespace lampwright
