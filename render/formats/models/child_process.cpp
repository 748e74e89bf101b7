#include "render/formats/models/child_process.h"

#include <QElapsedTimer>
#include <QFile>
#include <QScopeGuard>

#include <array>
#include <csignal>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lampwright {
namespace {

constexpr int failedStatus = 3; // The output is then the message.

std::optional<qint64> addressSpaceInUse()
{
    QFile status("/proc/self/statm");
    if (!status.open(QIODevice::ReadOnly))
        return {};
    return status.readAll().split(' ').first().toLongLong() * sysconf(_SC_PAGESIZE);
}

void lowerLimit(int resource, qint64 value)
{
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, static_cast<rlim_t>(value));
    setrlimit(resource, &limit);
}

[[noreturn]] void beChild(const std::function<QByteArray()>& work, int output)
{
    QByteArray result;
    int status = failedStatus;
    try {
        result = work();
        status = 0;
    } catch (const std::bad_alloc&) {
        result = "it asks for far more memory than a file of its size can need";
    } catch (const std::exception& error) {
        result = error.what();
    }
    for (QByteArrayView rest = result; !rest.isEmpty();) {
        const ssize_t written = write(output, rest.data(), rest.size());
        if (written <= 0)
            _exit(1);
        rest = rest.sliced(written);
    }
    _exit(status);
}

} // namespace

QByteArray runInChild(const std::function<QByteArray()>& work, const ChildLimits& limits, const Progress& progress)
{
    const std::optional<qint64> inUse = addressSpaceInUse();
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0)
        throw Error("its reader cannot be started: " + qt_error_string());
    const pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        lowerLimit(RLIMIT_CORE, 0);
        lowerLimit(RLIMIT_CPU, limits.seconds);
        if (inUse)
            lowerLimit(RLIMIT_AS, *inUse + limits.bytes);
        beChild(work, ends[1]);
    }
    close(ends[1]);
    const auto closeInput = qScopeGuard([&] { close(ends[0]); });
    if (child < 0)
        throw Error("its reader cannot be started: " + qt_error_string());
    auto stopChild = qScopeGuard([&] {
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
    });

    const QString tooSlow = "it takes far longer to read than a file of its size can need, so it is probably damaged";
    QElapsedTimer timer;
    timer.start();
    QByteArray result;
    std::vector<char> block(1 << 16);
    for (ssize_t count = 1; count != 0;) {
        progress.report(0);
        if (timer.elapsed() / 1000 > 10 * limits.seconds)
            throw Error(tooSlow);
        pollfd input{ends[0], POLLIN, 0};
        count = poll(&input, 1, 50) > 0 ? read(ends[0], block.data(), block.size()) : -1;
        result.append(block.data(), std::max<ssize_t>(count, 0));
    }
    stopChild.dismiss();
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == 0)
        return result;
    if (WIFEXITED(status) && WEXITSTATUS(status) == failedStatus)
        throw Error(QString::fromUtf8(result).simplified().left(300));
    throw Error(WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU
                    ? tooSlow
                    : "it is damaged: its reader could not get through it");
}

} // namespace lampwright
