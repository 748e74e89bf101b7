#include "ui/window/jobs.h"

#include "render/scene/thread_priority.h"

#include <QApplication>

#include <atomic>
#include <thread>

namespace lampwright {

struct Jobs::Job {
    QString title;
    std::function<void(const Progress&)> work;
    std::function<void()> done;
    Kind kind = Kind::Plain;
    std::optional<QString> error;
    std::atomic<double> fraction = 0;
    std::atomic<bool> finished = false;
    std::jthread thread; ///< Last, so that it is joined before the rest goes.

    bool isCancelled() const { return thread.get_stop_token().stop_requested(); }

    void execute(const std::stop_token& stop)
    {
        yieldToWindow();
        try {
            work({stop, [this](double reached) { fraction = reached; }});
        } catch (const std::exception& failure) {
            error = messageOf(failure);
        }
        finished = true;
    }
};

Jobs::Jobs(const Document& document, QObject* parent) : QObject(parent), m_document(document)
{
    m_pollTimer.setInterval(15);
    connect(&m_pollTimer, &QTimer::timeout, this, &Jobs::poll);
    connect(&document, &Document::sceneReset, this, [this] {
        for (Job& job : m_jobs)
            if (job.kind == Kind::ForScene)
                job.thread.request_stop();
    });
}

Jobs::~Jobs() = default;

QString Jobs::unfinishedExport() const
{
    for (const Job& job : m_jobs)
        if (job.kind == Kind::Export && !job.finished && !job.isCancelled())
            return job.title;
    return {};
}

bool Jobs::isBusy() const
{
    return !m_jobs.empty();
}

void Jobs::cancelShown()
{
    if (Job* job = shown())
        job->thread.request_stop();
}

std::stop_source Jobs::start(const QString& title, std::function<void(const Progress&)> work,
                             std::function<void()> done)
{
    Job& job = m_jobs.emplace_back();
    job.title = title;
    job.work = std::move(work);
    job.done = std::move(done);
    job.thread = std::jthread([&job](const std::stop_token& stop) { job.execute(stop); });
    m_pollTimer.start();
    m_nextProgress.setRemainingTime(60); // A job that is over by then never flashes up.
    return job.thread.get_stop_source();
}

void Jobs::setLatestKind(Kind kind)
{
    m_jobs.back().kind = kind;
}

Jobs::Job* Jobs::shown()
{
    const auto found = std::find_if_not(m_jobs.rbegin(), m_jobs.rend(), std::mem_fn(&Job::isCancelled));
    return found == m_jobs.rend() ? nullptr : &*found;
}

void Jobs::poll()
{
    std::list<Job> ended;
    const auto found = std::ranges::find_if(m_jobs, [](const Job& job) { return job.finished.load(); });
    if (found != m_jobs.end() && !m_document.inGesture() && !QApplication::activeModalWidget())
        ended.splice(ended.end(), m_jobs, found);

    // Each step of a progress bar repaints the whole window, which without a GPU takes much from the job.
    if (const Job* newest = shown(); !newest) {
        emit progressed({}, 0);
    } else if (m_nextProgress.hasExpired()) {
        m_nextProgress.setRemainingTime(250);
        emit progressed(newest->title, newest->fraction);
    }
    if (m_jobs.empty())
        m_pollTimer.stop();

    if (ended.empty() || ended.front().isCancelled())
        return;
    if (const Job& job = ended.front(); job.error)
        emit failed(job.title, *job.error);
    else
        job.done();
}

} // namespace lampwright
