#include "render/scene/thread_priority.h"

#include <QThread>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace lampwright {

void yieldToWindow()
{
#ifdef Q_OS_LINUX
    // Here QThread's low priorities do nothing, and its idle one starves the thread while any other program is busy.
    constexpr int lowering = 5;
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + lowering);
#else
    QThread::currentThread()->setPriority(QThread::LowPriority);
#endif
}

} // namespace lampwright
