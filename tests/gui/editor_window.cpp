#include "tests/gui/editor_window.h"

#include "render/scene/item_kinds.h"
#include "render/trace/measure.h"
#include "ui/theme.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"

#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QMimeData>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>

namespace lampwright::test {

void prepareEditorTests()
{
    // A process that a test starts inherits the folder, and so finds the same autosaves.
    if (!qEnvironmentVariableIsSet("LAMPWRIGHT_TEST_HOME")) {
        static const QTemporaryDir home;
        for (const char* variable : {"LAMPWRIGHT_TEST_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"})
            qputenv(variable, home.path().toLocal8Bit());
    }
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, qEnvironmentVariable("LAMPWRIGHT_TEST_HOME"));
    QApplication::setOrganizationName("lampwright-tests");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QLocale::setDefault(QLocale::c());
    applyTheme(*qApp);
}

Scene smallRig()
{
    Scene scene;
    scene.camera.exposure = 7;
    scene.objects.resize(2);
    scene.objects[0].name = "Floor";
    scene.objects[0].shape = Shape::Plane;
    scene.objects[0].size = {6, 1, 6};
    scene.objects[1].name = "Box";
    scene.objects[1].position = {-2, 0.5, 0};
    for (const auto& [name, type] :
         {std::pair{"Key", LightType::Spot}, {"Fill", LightType::Point}, {"Panel", LightType::Area}}) {
        Light light;
        light.name = name;
        light.type = type;
        light.position = {static_cast<double>(scene.lights.size()), 2, 0};
        scene.lights.push_back(light);
    }
    return scene;
}

double luxOnFloor(const Scene& scene, const dvec3& point)
{
    return SpotMeter(scene).read({point.x, 0, point.z}, {0, 1, 0}, {.bounces = 0, .precision = 0.05}).lux;
}

EditorWindow::EditorWindow(Scene scene, bool withBounce)
{
    if (!withBounce)
        window.findChild<QAction*>("Bounce")->trigger();
    document.reset(std::move(scene));
    window.resize(1200, 640);
    window.show();
    QVERIFY(QTest::qWaitForWindowExposed(&window));
    activate();
    m_dialogWatch.callOnTimeout([this] { respondToDialog(); });
    m_dialogWatch.start(5);
}

EditorWindow::~EditorWindow()
{
    QVERIFY2(m_responses.empty() || QTest::currentTestFailed(), "an expected dialog did not appear");
}

const Light& EditorWindow::light(const QString& name) const
{
    return scene().lights.at(std::ranges::find(scene().lights, name, &Item::name) - scene().lights.begin());
}

void EditorWindow::select(const QStringList& names)
{
    std::vector<Id> ids;
    visitItems(scene(), selectableIds(scene()), [&](const Item& item) {
        if (names.contains(item.name))
            ids.push_back(item.id);
    });
    document.select(ids);
}

QStringList EditorWindow::selectedNames() const
{
    QStringList names;
    for (const Id id : document.selection())
        visitItems(scene(), {id}, [&](const Item& item) { names << item.name; });
    return names;
}

QString EditorWindow::statusMessage() const
{
    return window.findChild<QLabel*>("statusMessage")->text();
}

bool EditorWindow::shows(const QString& name) const
{
    return std::ranges::any_of(window.findChildren<QWidget*>(name), &QWidget::isVisible);
}

void EditorWindow::press(const QKeySequence& keys)
{
    activate();
    QTest::keyClick(window.windowHandle(), keys[0].key(), keys[0].keyboardModifiers());
}

void EditorWindow::type(const QString& text)
{
    for (const char character : text.toLatin1())
        QTest::keyClick(window.windowHandle(), character);
}

void EditorWindow::click(QWidget* widget, std::optional<QPoint> position, Qt::KeyboardModifiers modifiers)
{
    activate();
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, modifiers,
                      widget->mapTo(&window, position.value_or(widget->rect().center())));
}

void EditorWindow::enter(const QString& field, const QString& text)
{
    click(find(field));
    press(QKeySequence::SelectAll);
    press(Qt::Key_Backspace);
    type(text);
    press(Qt::Key_Return);
}

void EditorWindow::scrub(const QString& field, int pixels)
{
    activate();
    const QWidget* widget = find(field);
    const QPoint start = widget->mapTo(&window, widget->rect().center());
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, start);
    constexpr int steps = 4;
    for (int step = 1; step <= steps; ++step) {
        m_pointer = start + QPoint(pixels * step / steps, 0);
        QTest::mouseMove(window.windowHandle(), m_pointer);
    }
}

void EditorWindow::release()
{
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, m_pointer);
}

void EditorWindow::dropFile(const QString& path, const QPoint& position)
{
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent arrival(position, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window.windowHandle(), &arrival);
    QDropEvent drop(position, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window.windowHandle(), &drop);
    QApplication::processEvents();
}

QPoint EditorWindow::pixelOf(const dvec3& point)
{
    const Viewport& viewport = window.viewport();
    [&] { QTRY_VERIFY_WITH_TIMEOUT(viewport.canPick(), 60'000); }();
    const dvec2 pixel = viewport.toolContext().projection.pixelOf(point).value();
    return viewport.mapTo(&window, QPointF(pixel.x, pixel.y).toPoint());
}

void EditorWindow::dropOnScene(const QString& path, const dvec3& point)
{
    dropFile(path, pixelOf(point));
    waitForJobs();
}

void EditorWindow::waitForJobs()
{
    QTRY_VERIFY_WITH_TIMEOUT(!window.jobs().isBusy(), 60'000);
}

void EditorWindow::save(bool as)
{
    press(as ? QKeySequence("Ctrl+Shift+S") : QKeySequence::Save);
    waitForJobs();
}

void EditorWindow::expectDialog(const std::function<void(QDialog&)>& respond)
{
    m_responses.push_back(respond);
}

void EditorWindow::expectAnswer(const QString& buttonText)
{
    expectDialog([buttonText](QDialog& dialog) { clickButton(dialog, buttonText); });
}

void EditorWindow::expectFileDialog(const QString& path)
{
    expectDialog([path](QDialog& dialog) {
        QVERIFY(qobject_cast<QFileDialog*>(&dialog));
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        dialog.findChild<QListView*>("listView")->clearSelection();
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    });
}

QWidget* EditorWindow::findWidget(const QString& name)
{
    QApplication::processEvents();
    for (QWidget* widget : window.findChildren<QWidget*>(name)) {
        if (!widget->isVisible())
            continue;
        for (QScrollArea* area : window.findChildren<QScrollArea*>())
            if (area->isAncestorOf(widget))
                area->ensureVisible(0, widget->mapTo(area->widget(), widget->rect().center()).y());
        return widget;
    }
    qFatal("no visible widget is named %s", qPrintable(name));
}

void EditorWindow::activate()
{
    // Without a window manager, nothing hands the focus back after a dialog.
    QVERIFY(QTest::qWaitFor([this] {
        if (!window.isActiveWindow())
            window.activateWindow();
        return window.isActiveWindow();
    }));
}

void EditorWindow::respondToDialog()
{
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (!dialog || dialog->parentWidget()->window() != &window)
        return;
    if (const auto* box = qobject_cast<QMessageBox*>(dialog))
        messages << box->text();
    const bool expected = !m_responses.empty();
    if (expected) {
        const auto respond = m_responses.front();
        m_responses.pop_front();
        respond(*dialog);
    }
    if (dialog->isVisible()) {
        dialog->done(QDialog::Rejected);
        QFAIL(qPrintable((expected ? "a dialog stayed open: " : "an unexpected dialog: ") + dialog->windowTitle() +
                         ' ' + messages.join(" | ")));
    }
}

void clickButton(QDialog& dialog, const QString& text)
{
    for (QPushButton* button : dialog.findChildren<QPushButton*>()) {
        if (button->text().remove('&') == text) {
            QTest::mouseClick(button, Qt::LeftButton);
            return;
        }
    }
    QFAIL(qPrintable("the dialog has no button " + text));
}

void pickFromList(QComboBox* box, const QString& text)
{
    for (int i = 0; i < box->count() && !box->currentText().startsWith(text); ++i)
        QTest::keyClick(box, Qt::Key_Down);
    QVERIFY(box->currentText().startsWith(text));
}

} // namespace lampwright::test
