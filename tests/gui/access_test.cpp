#include "render/formats/project.h"
#include "tests/gui/editor_window.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QApplication>
#include <QDockWidget>
#include <QTreeWidget>

using namespace lampwright;
using namespace lampwright::test;

/// The window for people who use a keyboard or a screen reader, or who are new to it.
class AccessTest : public QObject {
    Q_OBJECT

    static QString pathOf(const QObject* object)
    {
        const QString own = object->objectName().isEmpty() ? object->metaObject()->className() : object->objectName();
        return object->parent() ? pathOf(object->parent()) + '/' + own : own;
    }

    /// Calls `look` with each dock in front, and with each kind of item selected.
    static void inEveryState(const std::function<void(EditorWindow&)>& look)
    {
        for (const char* sample : {":/samples/office.lamp", ":/samples/stage.lamp", ":/samples/classic.lamp"}) {
            EditorWindow editor(readProject(sample).scene);
            const Scene scene = editor.scene();
            for (const Id id : {Id{0}, scene.lights.front().id, scene.lights.back().id, scene.objects.front().id,
                                scene.meters.empty() ? 0 : scene.meters.front().id}) {
                editor.document.select({id});
                for (QDockWidget* dock : editor.window.findChildren<QDockWidget*>()) {
                    dock->show();
                    dock->raise();
                    QCoreApplication::processEvents();
                    look(editor);
                }
            }
        }
    }

private slots:
    void initTestCase() { prepareEditorTests(); }

    void everyControlHasANameAndEveryIconATip()
    {
        QSet<QString> nameless;
        int controls = 0;
        inEveryState([&](EditorWindow& editor) {
            for (QWidget* widget : editor.window.findChildren<QWidget*>()) {
                const auto* button = qobject_cast<QAbstractButton*>(widget);
                const bool isQts = widget->objectName().startsWith("qt_") || widget->inherits("QTabBar") ||
                                   widget->parentWidget()->inherits("QTabBar") ||
                                   widget->inherits("QLineEditIconButton");
                if (!widget->isVisible() || isQts || (!button && !(widget->focusPolicy() & Qt::TabFocus)))
                    continue;
                ++controls;
                const bool isIconOnly = button && !button->icon().isNull() && button->text().isEmpty();
                if (QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty() ||
                    (isIconOnly && widget->toolTip().isEmpty()))
                    nameless.insert(pathOf(widget));
            }
        });
        QCOMPARE_GT(controls, 100);
        for (const QString& path : nameless)
            qWarning() << path;
        QVERIFY(nameless.isEmpty());
    }

    void tabRunsDownTheProperties()
    {
        EditorWindow editor;
        editor.select({"Key"});
        auto* dock = editor.find<QDockWidget>("Properties");
        editor.click(editor.find("light.name"));
        int stops = 0;
        for (QWidget* last = QApplication::focusWidget(); stops < 100; ++stops) {
            editor.press(Qt::Key_Tab);
            QWidget* next = QApplication::focusWidget();
            QVERIFY2(next != last, qPrintable(pathOf(next)));
            if (!dock->isAncestorOf(next))
                break;
            const QPoint step = next->mapTo(dock, next->rect().center()) - last->mapTo(dock, last->rect().center());
            QVERIFY2(step.y() > 8 || (step.y() > -8 && step.x() > 0), qPrintable(pathOf(next)));
            last = next;
        }
        QVERIFY(stops > 20 && stops < 100);
    }

    void f1ListsTheShortcuts()
    {
        EditorWindow editor;
        QStringList keys;
        editor.expectDialog([&](QDialog& dialog) {
            for (const QTreeWidgetItem* row :
                 dialog.findChild<QTreeWidget*>()->findItems("Undo", Qt::MatchStartsWith | Qt::MatchRecursive))
                keys << row->text(1);
            dialog.reject();
        });
        editor.press(Qt::SHIFT | Qt::Key_F1);
        QTRY_COMPARE(keys, QStringList{"Ctrl+Z"});
    }
};

QTEST_MAIN(AccessTest)
#include "access_test.moc"
