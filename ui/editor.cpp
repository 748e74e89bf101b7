#include "ui/editor.h"

#include "ui/main_window.h"
#include "ui/project/project.h"
#include "ui/theme.h"

#include <QAction>
#include <QApplication>
#include <QOpenGLContext>

namespace lampwright {

int runEditor(const QString& path)
{
    applyTheme(*qApp);
    // Without any OpenGL, Qt crashes on showing the window, before the viewport can say so.
    if (!QOpenGLContext().create()) {
        const QString cause = "Lampwright needs OpenGL 4.1, and this display offers no OpenGL at all.";
        showError(nullptr, cause, "Install or update the graphics driver.");
        throw Error(cause);
    }
    Document document;
    MainWindow window(document);
    window.project().startNew();
    window.show();
    QTimer::singleShot(0, &window, [&] {
        if (window.project().offerRecovery())
            return;
        if (path.isEmpty())
            window.findChild<QAction*>("Start Page")->trigger();
        else
            window.project().open(path);
    });
    return QApplication::exec();
}

} // namespace lampwright
