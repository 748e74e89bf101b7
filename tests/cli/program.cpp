#include "tests/cli/program.h"

#include <QProcess>

namespace lampwright::test {

Outcome runIn(const Scratch& folder, const QString& program, const QStringList& arguments,
              const QMap<QString, QString>& variables)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE"})
        environment.remove(name);
    for (const auto& [name, value] : variables.asKeyValueRange())
        if (!value.isEmpty())
            environment.insert(name, value);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder.path(""));
    process.start(program, arguments);
    const bool hasEnded = process.waitForFinished(120000) && process.exitStatus() == QProcess::NormalExit;
    return {hasEnded ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace lampwright::test
