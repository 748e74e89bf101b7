#include "ui/editor.h"

#include "render/formats/import.h"
#include "ui/theme.h"
#include "ui/viewport/viewport.h"

#include <QApplication>

namespace lampwright {

int runEditor(const QString& path)
{
    applyTheme(*qApp);
    Document document;
    document.reset(openScene(path.isEmpty() ? ":/samples/studio.lamp" : path).scene);
    Viewport viewport(document);
    viewport.resize(1280, 720);
    viewport.show();
    return QApplication::exec();
}

} // namespace lampwright
