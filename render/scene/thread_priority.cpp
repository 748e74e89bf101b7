#include "render/scene/thread_priority.h"

#include <QtGlobal>

#include <sys/resource.h>
#include <unistd.h>

namespace lampwright {

void yieldToWindow()
{
// QThread's priorities do nothing on Linux, where each thread has a niceness of its own.
#ifdef Q_OS_LINUX

    constexpr int lowering = 5;
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + lowering);
#endif
}

} // namespace lampwright
