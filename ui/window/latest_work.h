#pragma once

#include "render/scene/error.h"

#include <QThreadPool>

#include <chrono>
#include <functional>
#include <stop_token>

namespace lampwright {

/// Runs work off the GUI thread, one piece at a time, where only the newest piece matters.
class LatestWork : public QObject {
    Q_OBJECT

public:
    /// What a piece of work knows of its own run.
    struct Run {
        LatestWork* owner;
        std::stop_token stop;

        /// Calls `result` on the GUI thread, unless this run has been stopped by then.
        void deliver(std::function<void()> result) const;
        /// Does nothing for that long. Throws Cancelled as soon as the run is stopped.
        void rest(std::chrono::milliseconds time) const;
        /// Does `work` on a twelfth of one core, by resting wherever it reports its progress. The idle priority would
        /// not do: it starves on a busy machine, and then holds up the next piece too.
        void throttled(const std::function<void(const Progress&)>& work) const;
    };

    explicit LatestWork(QObject* parent = nullptr);
    /// Waits for the work to stop, so declare it after whatever the work uses.
    ~LatestWork() override;

    /// Stops the last piece, and starts this one once that has ended. It may throw Cancelled.
    void start(std::function<void(const Run&)> work);
    void stop();
    /// Stops, and deletes this once the work has ended, without waiting for that.
    void abandon();

signals:
    void failed(const QString& message);

private:
    QThreadPool m_pool;
    std::stop_source m_stop;
};

} // namespace lampwright
