#include "render/formats/models/child_process.h"

#include <QDataStream>
#include <QDeadlineTimer>
#include <QFile>
#include <QProcess>
#include <QScopeGuard>

#include <ctime>
#include <thread>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace lampwright {
namespace {

using namespace std::chrono_literals;

enum ChildStatus {
    ChildDone = 0,
    ChildFailed = 3, ///< The output is then the message.
    ChildTooSlow = 4,
};

/// The child watches its own time, so that it also ends where its parent has been killed.
void capProcessorTime(qint64 seconds)
{
    std::thread([seconds] {
        while (std::clock() / CLOCKS_PER_SEC < seconds)
            std::this_thread::sleep_for(100ms);
        std::_Exit(ChildTooSlow);
    }).detach();
}

/// Neither Qt nor the standard library can do this.
void capMemory([[maybe_unused]] qint64 bytes)
{
#ifdef Q_OS_LINUX
    const auto lower = [](auto resource, qint64 value) {
        rlimit limit{};
        getrlimit(resource, &limit);
        limit.rlim_cur = std::min(limit.rlim_cur, static_cast<rlim_t>(value));
        setrlimit(resource, &limit);
    };
    lower(RLIMIT_CORE, 0);
    if (QFile pages("/proc/self/statm"); pages.open(QIODevice::ReadOnly))
        lower(RLIMIT_AS, pages.readAll().split(' ').first().toLongLong() * sysconf(_SC_PAGESIZE) + bytes);
#endif
}

/// QDataStream cannot read the pipe itself: it takes a short read for the end.
QByteArray allFromParent()
{
    QFile parent;
    return parent.open(stdin, QIODevice::ReadOnly) ? parent.readAll() : QByteArray();
}

int answerParent(ChildStatus status, QByteArrayView output)
{
    QFile parent;
    const bool isSent = parent.open(stdout, QIODevice::WriteOnly) &&
                        parent.write(output.data(), output.size()) == output.size() && parent.flush();
    return isSent ? status : EXIT_FAILURE;
}

} // namespace

QByteArray runChild(const QString& program, const QByteArrayList& inputs, const ChildLimits& limits,
                    const Progress& progress)
{
    QProcess child;
    child.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    child.start(program, {});
    if (!child.waitForStarted(-1))
        throw Error(QString("its reader, %1, cannot be started: %2").arg(program, child.errorString()));
    const auto stopChild = qScopeGuard([&] {
        child.kill();
        child.waitForFinished(-1);
    });
    QDataStream(&child) << limits.seconds << limits.bytes << inputs;
    child.closeWriteChannel();

    const QString tooSlow = "it takes far longer to read than a file of its size can need, so it is probably damaged";
    const QDeadlineTimer deadline(10s * limits.seconds); // For a child that hangs without using the processor.
    while (child.state() != QProcess::NotRunning) {
        progress.report(0);
        if (deadline.hasExpired())
            throw Error(tooSlow);
        child.waitForFinished(50);
    }
    switch (child.exitStatus() == QProcess::NormalExit ? child.exitCode() : EXIT_FAILURE) {
    case ChildDone:
        return child.readAll();
    case ChildFailed:
        throw Error(QString::fromUtf8(child.readAll()).simplified().left(300));
    case ChildTooSlow:
        throw Error(tooSlow);
    default:
        throw Error("it is damaged: its reader could not get through it");
    }
}

int serveAsChild(const std::function<QByteArray(const QByteArrayList& inputs)>& work)
{
    try {
        ChildLimits limits{};
        QByteArrayList inputs;
        if ((QDataStream(allFromParent()) >> limits.seconds >> limits.bytes >> inputs).status() != QDataStream::Ok)
            return EXIT_FAILURE;
        capProcessorTime(limits.seconds);
        capMemory(limits.bytes);
        return answerParent(ChildDone, work(inputs));
    } catch (const std::bad_alloc&) {
        return answerParent(ChildFailed, "it asks for far more memory than a file of its size can need");
    } catch (const std::exception& error) {
        return answerParent(ChildFailed, error.what());
    }
}

} // namespace lampwright
