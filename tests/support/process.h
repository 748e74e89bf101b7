#pragma once

#include <QProcess>

namespace lampwright::test {

/// Starts its program by fork(). Qt would otherwise use a system call that ThreadSanitizer does not survive.
class Process : public QProcess {
public:
    Process()
    {
        setChildProcessModifier([] {});
    }
};

} // namespace lampwright::test
