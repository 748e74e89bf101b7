#include "ui/explain/shader_dialog.h"

#include "render/raster/gl.h"
#include "render/raster/shader_trial.h"
#include "ui/theme.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/latest_work.h"
#include "ui/window/workbench.h"

#include <QDialog>
#include <QFontDatabase>
#include <QOffscreenSurface>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QTabWidget>

namespace lampwright {
namespace {

/// Sets off comments, and the switches that are on.
class GlslColors : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override
    {
        if (line.startsWith("uniform bool") || (line.startsWith("const bool") && line.contains("true")))
            setFormat(0, static_cast<int>(line.size()), theme::accent);
        if (const qsizetype start = line.indexOf("//"); start >= 0)
            setFormat(static_cast<int>(start), static_cast<int>(line.size()), theme::mutedText);
    }
};

struct ShaderPage {
    QLabel* time = wrappedNote("shader.time", "");
    QPlainTextEdit* source = new QPlainTextEdit;

    ShaderPage(QTabWidget& tabs, const QString& title, const QString& idea)
    {
        auto* page = new QWidget;
        auto* column = new QVBoxLayout(page);
        QLabel* note = wrappedNote("shader.idea", "muted");
        note->setText(idea);
        time->setText("Timing…");
        source->setReadOnly(true);
        source->setAccessibleName(title + " shader");
        source->setLineWrapMode(QPlainTextEdit::NoWrap);
        source->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        (new GlslColors(source))->setDocument(source->document());
        for (QWidget* part : std::initializer_list<QWidget*>{note, time, source})
            column->addWidget(part);
        tabs.addTab(page, title);
    }
};

} // namespace

void showShaderOf(Workbench& workbench, const Light& light)
{
    QDialog dialog(&workbench);
    dialog.setWindowTitle("The Shader of " + light.name);
    auto* tabs = new QTabWidget;
    (new QVBoxLayout(&dialog))->addWidget(tabs);
    const std::array pages{
        ShaderPage(*tabs, "Specialised",
                   "The viewport uses this one. Its switches are constants, so the compiler drops what this light does "
                   "not need. Each kind of light has a program of its own."),
        ShaderPage(*tabs, "Flag-steered",
                   "One program serves every light. Its switches are uniforms, which each pixel must test.")};

    const std::unique_ptr<QOffscreenSurface> surface = makeOffscreenSurface();
    LatestWork work;
    QObject::connect(&work, &LatestWork::failed, &dialog, [&](const QString& message) {
        for (const ShaderPage& page : pages)
            page.time->setText(message);
    });
    work.start([&, request = workbench.viewport().request()](const LatestWork::Run& run) {
        for (int i = 0; i < 2; ++i) {
            const ShaderTrial trial = tryShader(*surface, request, light, static_cast<ShaderMode>(i), run.stop);
            run.deliver([&pages, tabs, i, trial, size = request.size] {
                const QString pass = QString("%L1 ms").arg(1000 * trial.passSeconds, 0, 'f', 2);
                tabs->setTabText(i, tabs->tabText(i) + "  ·  " + pass);
                pages[i].source->setPlainText(trial.source);
                pages[i].time->setText(QString("%1 for this light at %2 × %3 pixels, the quickest of eight passes. The "
                                               "first took %L4 ms more, to compile or load it.")
                                           .arg(pass)
                                           .arg(size.x)
                                           .arg(size.y)
                                           .arg(1000 * trial.compileSeconds, 0, 'f', 0));
            });
        }
    });
    dialog.resize(QSize(900, 720).boundedTo(workbench.size() * 0.9));
    dialog.exec();
}

} // namespace lampwright
