#include "ui/window/latest_work.h"

#include "render/rays/parallel.h"
#include "render/scene/thread_priority.h"

#include <QElapsedTimer>

#include <condition_variable>

namespace lampwright {

void LatestWork::Run::deliver(std::function<void()> result) const
{
    QMetaObject::invokeMethod(owner, [token = stop, call = std::move(result)] {
        if (!token.stop_requested())
            call();
    });
}

void LatestWork::Run::rest(std::chrono::milliseconds time) const
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    if (std::condition_variable_any().wait_for(lock, stop, time, [this] { return stop.stop_requested(); }))
        throw Cancelled();
}

void LatestWork::Run::throttled(const std::function<void(const Progress&)>& work) const
{
    QElapsedTimer spell;
    spell.start();
    const auto pace = [&](double /*fraction*/) {
        if (const std::chrono::milliseconds worked(spell.elapsed()); worked.count() > 0) {
            rest(std::min(11 * worked, std::chrono::milliseconds(100)));
            spell.start();
        }
    };
    tbb::task_arena(1).execute([&] { work({stop, pace}); });
}

LatestWork::LatestWork(QObject* parent) : QObject(parent)
{
    m_pool.setMaxThreadCount(1);
}

LatestWork::~LatestWork()
{
    stop();
    m_pool.waitForDone();
}

void LatestWork::start(std::function<void(const Run&)> work)
{
    stop();
    m_stop = {};
    m_pool.start([this, task = std::move(work), run = Run{this, m_stop.get_token()}] {
        yieldToWindow();
        try {
            task(run);
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception& error) {
            run.deliver([this, message = messageOf(error)] { emit failed(message); });
        }
    });
}

void LatestWork::stop()
{
    m_stop.request_stop();
    m_pool.clear();
}

void LatestWork::abandon()
{
    stop();
    m_pool.start([this] { deleteLater(); });
}

} // namespace lampwright
