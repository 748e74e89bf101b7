#include "app/application.h"

#include "app/console.h"
#include "render/raster/core_format.h"

#include <QApplication>

#include <clocale>

namespace lampwright {
namespace {

std::array<char*, 2> qtArguments{};

/// Qt would abort where no platform starts, after several lines about plug-ins.
void explainFailedStart(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message)
{
    static QString firstWarning;
    if (type == QtWarningMsg && firstWarning.isEmpty())
        firstWarning = " (" + message.simplified() + ')';
    if (type != QtFatalMsg)
        return;
    printError(QString("this needs a display, and none could be opened%1. Without a screen, run it under xvfb-run: "
                       "xvfb-run -a lampwright ...")
                   .arg(firstWarning));
    std::_Exit(1);
}

template <typename Application>
std::unique_ptr<QGuiApplication> start()
{
    static int count = 1;
    QGuiApplication::setOrganizationName("Lampwright");
    QGuiApplication::setApplicationName("Lampwright");
    QGuiApplication::setDesktopFileName("lampwright");
    QGuiApplication::setApplicationVersion(LAMPWRIGHT_VERSION);
    const QtMessageHandler usual = qInstallMessageHandler(explainFailedStart);
    auto application = std::make_unique<Application>(count, qtArguments.data());
    qInstallMessageHandler(usual);
    std::setlocale(LC_NUMERIC, "C"); // Qt has just adopted the user's, whose decimal comma would reach C libraries.
    return application;
}

} // namespace

void setProgramName(char* name)
{
    qtArguments[0] = name;
}

std::unique_ptr<QGuiApplication> startWithDisplay()
{
    QSurfaceFormat::setDefaultFormat(coreFormat());
    QGuiApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    return start<QApplication>();
}

std::unique_ptr<QGuiApplication> startWithoutDisplay()
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QGuiApplication::setDesktopSettingsAware(false);
    for (const char* desktopHook : {"QT_QPA_PLATFORMTHEME", "QT_IM_MODULE"})
        qunsetenv(desktopHook);
    return start<QGuiApplication>();
}

} // namespace lampwright
