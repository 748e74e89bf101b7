#include "ui/editing/clipboard.h"

#include "render/formats/project.h"
#include "render/scene/item_kinds.h"
#include "ui/item_edits.h"
#include "ui/window/workbench.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QMimeData>
#include <QtConcurrentRun>

namespace lampwright {
namespace {

/// The clipboard holds a project as text. It stands at the root, so that its paths mean the same to every editor.
QString clipboardPath()
{
    return QDir::root().filePath("clipboard");
}

/// The text is written in the background, since embedded models make it long. This editor pastes without it.
class CopiedItems : public QMimeData {
public:
    explicit CopiedItems(Scene items)
        : m_items(std::move(items)), m_text(QtConcurrent::run(serializeProject, m_items, clipboardPath()))
    {
    }

    const Scene& items() const { return m_items; }
    QStringList formats() const override { return {"text/plain"}; }

protected:
    QVariant retrieveData(const QString& format, QMetaType /*type*/) const override
    {
        return hasFormat(format) ? QString::fromUtf8(m_text.result()) : QVariant();
    }

private:
    Scene m_items;
    QFuture<QByteArray> m_text;
};

} // namespace

void copySelection(const Document& document)
{
    QGuiApplication::clipboard()->setMimeData(new CopiedItems(extractItems(document.scene(), document.selection())));
}

void pasteItems(Workbench& workbench)
{
    if (const auto* own = dynamic_cast<const CopiedItems*>(QGuiApplication::clipboard()->mimeData())) {
        addItems(workbench.document(), "Paste", own->items());
        return;
    }
    const QByteArray json = QGuiApplication::clipboard()->text().toUtf8();
    if (!json.contains("\"lampwright\"")) {
        workbench.say("The clipboard holds no lights, objects or meters.");
        return;
    }
    workbench.jobs().runForScene(
        "Pasting", [json](const Progress& progress) { return parseProject(json, clipboardPath(), progress); },
        [&workbench](const LoadedScene& pasted) {
            addItems(workbench.document(), "Paste", pasted.scene);
            if (!pasted.warnings.isEmpty())
                workbench.showWarnings(pasted.warnings);
        });
}

} // namespace lampwright
