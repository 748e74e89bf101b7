#pragma once

#include "ui/main_window.h"

#include <QTemporaryDir>
#include <QTest>

#include <deque>

class QComboBox;

namespace lampwright::test {

/// Gives the process settings and autosaves of its own, and the editor's theme. Call it in initTestCase().
void prepareEditorTests();

/// A floor, a box, and the lights "Key" (spot), "Fill" (point) and "Panel" (area).
Scene smallRig();

/// The direct light on the floor under that point.
double luxOnFloor(const Scene& scene, const dvec3& point);

/// The real main window, driven through its native window as a user's mouse and keyboard would drive it.
class EditorWindow {
public:
    /// Bounce is switched off unless it is wanted, since a picture takes seconds to settle with it.
    explicit EditorWindow(Scene scene = smallRig(), bool withBounce = false);
    /// Fails the test if an expected dialog never came.
    ~EditorWindow();

    Document document;
    MainWindow window{document};
    QTemporaryDir folder;
    QStringList messages; ///< The text of each message box so far.

    const Scene& scene() const { return document.scene(); }
    const Light& light(const QString& name) const;
    void select(const QStringList& names);
    QStringList selectedNames() const;
    int undoSteps() { return document.undoStack().index(); }
    QString statusMessage() const;

    /// The visible widget of that object name, scrolled into view. Ends the program if there is none.
    template <typename Widget = QWidget>
    Widget* find(const QString& name)
    {
        return static_cast<Widget*>(findWidget(name));
    }
    bool shows(const QString& name) const;

    void press(const QKeySequence& keys);
    void type(const QString& text);
    void click(QWidget* widget, std::optional<QPoint> position = {}, Qt::KeyboardModifiers modifiers = {});
    /// Clicks a field, types and presses Enter.
    void enter(const QString& field, const QString& text);
    /// Presses on a field and moves sideways in steps, and holds the button until release().
    void scrub(const QString& field, int pixels);
    void release();
    void dropFile(const QString& path, const QPoint& position);
    /// Where the window shows that point of the scene, once the viewport can be picked in.
    QPoint pixelOf(const dvec3& point);
    void clickOnScene(const dvec3& point) { click(&window, pixelOf(point)); }
    /// Drops the file on that point, and waits until it is read.
    void dropOnScene(const QString& path, const dvec3& point);
    void waitForJobs();
    /// Presses Save, or with `as` Save As, and waits until that is over.
    void save(bool as = false);

    /// These queue what to do with the next modal dialogs, in order. An unexpected one fails the test.
    void expectDialog(const std::function<void(QDialog&)>& respond);
    void expectAnswer(const QString& buttonText);
    void expectFileDialog(const QString& path);

private:
    QWidget* findWidget(const QString& name);
    void activate();
    void respondToDialog();

    std::deque<std::function<void(QDialog&)>> m_responses;
    QTimer m_dialogWatch;
    QPoint m_pointer;
};

/// Clicks the dialog's button with that text, less any &.
void clickButton(QDialog& dialog, const QString& text);
/// Steps down the list to the entry that starts with that text.
void pickFromList(QComboBox* box, const QString& text);

} // namespace lampwright::test
