#include "ui/views/latest_work.h"

#include "render/rays/parallel.h"
#include "render/scene/error.h"

#include <QThread>

#include <future>

namespace lampwright {

void LatestWork::Run::deliver(std::function<void()> result) const
{
    QMetaObject::invokeMethod(owner, [token = stop, call = std::move(result)] {
        if (!token.stop_requested())
            call();
    });
}

LatestWork::LatestWork()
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
        const auto fail = [&](const QString& message) { run.deliver([this, message] { emit failed(message); }); };
        try {
            task(run);
        } catch (const Cancelled&) {
            return;
        } catch (const std::bad_alloc&) {
            fail("there is not enough memory");
        } catch (const std::exception& error) {
            fail(QString::fromUtf8(error.what()));
        }
    });
}

void LatestWork::stop()
{
    m_stop.request_stop();
    m_pool.clear();
}

void inSpareTime(const std::function<void()>& work)
{
    // A thread that has given up its priority may not take it back, so each call has its own.
    std::packaged_task<void()> task([&] { tbb::task_arena(1).execute(work); });
    const std::unique_ptr<QThread> thread(QThread::create([&] { task(); }));
    thread->start(QThread::IdlePriority);
    thread->wait();
    task.get_future().get();
}

} // namespace lampwright
