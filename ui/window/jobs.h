#pragma once

#include "render/scene/error.h"
#include "ui/document.h"

#include <QDeadlineTimer>
#include <QTimer>

#include <list>

namespace lampwright {

/// Runs long work off the GUI thread. The status bar shows its progress and lets the user cancel it.
class Jobs : public QObject {
    Q_OBJECT

public:
    Jobs(const Document& document, QObject* parent);
    /// Cancels what is running, and waits for it.
    ~Jobs() override;

    /// Calls `work(progress)` on another thread, then `done(result)` on this one, once no drag or modal dialog is under
    /// way. If `work` throws or the returned source is stopped, `done` is not called. Both are destroyed on this
    /// thread. `title` reads like "Opening hall.lamp".
    template <typename Work, typename Done>
    std::stop_source run(const QString& title, const Work& work, const Done& done)
    {
        auto result = std::make_shared<std::optional<std::invoke_result_t<Work, const Progress&>>>();
        return start(
            title, [result, work](const Progress& progress) { result->emplace(work(progress)); },
            [result, done] { done(std::move(**result)); });
    }

    /// As run(), for work whose result belongs to the open scene: opening another cancels it.
    template <typename Work, typename Done>
    void runForScene(const QString& title, const Work& work, const Done& done)
    {
        run(title, work, done);
        setLatestKind(Kind::ForScene);
    }

    /// As run(), for work that writes a file which the user has asked for.
    template <typename Work, typename Done>
    void runExport(const QString& title, const Work& work, const Done& done)
    {
        run(title, work, done);
        setLatestKind(Kind::Export);
    }

    /// The title of one whose file is not yet written; empty if there is none.
    QString unfinishedExport() const;

    bool isBusy() const;
    /// Cancels the job that progressed() last named.
    void cancelShown();

signals:
    /// Of the newest job; the title is empty once none is left.
    void progressed(const QString& title, double fraction);
    void failed(const QString& title, const QString& message);

private:
    enum class Kind { Plain, ForScene, Export };
    struct Job;

    std::stop_source start(const QString& title, std::function<void(const Progress&)> work, std::function<void()> done);
    void setLatestKind(Kind kind);
    Job* shown();
    void poll();

    const Document& m_document;
    std::list<Job> m_jobs;
    QTimer m_pollTimer;
    QDeadlineTimer m_nextProgress;
};

} // namespace lampwright
