#include <QThreadPool>

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

// Qt hands a task to its pool under a lock that ThreadSanitizer cannot see. These take the place of Qt 6.4's functions
// in our own calls, and tell it that what came before the hand-over comes before the task.

void QThreadPool::start(QRunnable* task, int priority)
{
    using Start = void (*)(QThreadPool*, QRunnable*, int);
    static const auto usual = reinterpret_cast<Start>(dlsym(RTLD_NEXT, "_ZN11QThreadPool5startEP9QRunnablei"));
    __tsan_release(task);
    const auto run = [task] {
        __tsan_acquire(task);
        const std::unique_ptr<QRunnable> owner(task->autoDelete() ? task : nullptr);
        task->run();
    };
    usual(this, QRunnable::create(run), priority);
}

void QThreadPool::start(std::function<void()> task, int priority)
{
    start(QRunnable::create(std::move(task)), priority);
}
