#include "ui/editor.h"

#include "ui/main_window.h"
#include "ui/project/project.h"
#include "ui/theme.h"

#include <QApplication>

namespace lampwright {

int runEditor(const QString& path)
{
    applyTheme(*qApp);
    Document document;
    MainWindow window(document);
    window.project().startNew();
    window.show();
    QTimer::singleShot(0, &window, [&] {
        if (!window.project().offerRecovery())
            window.project().open(path.isEmpty() ? ":/samples/studio.lamp" : path);
    });
    return QApplication::exec();
}

} // namespace lampwright
