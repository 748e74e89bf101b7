#include <cstdarg>

#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

// QProcess starts a program with a clone() that shares memory, which ThreadSanitizer does not survive. This takes its
// place and forks. Qt 6.4 is the only caller, and always asks for the child's descriptor (CLONE_PIDFD).

int clone(int (*run)(void*), void* /*stack*/, int /*flags*/, void* argument, ...) noexcept
{
    const pid_t child = fork();
    if (child == 0)
        _exit(run(argument));
    if (child > 0) {
        va_list more;
        va_start(more, argument);
        *va_arg(more, int*) = static_cast<int>(syscall(SYS_pidfd_open, child, 0));
        va_end(more);
    }
    return child;
}
