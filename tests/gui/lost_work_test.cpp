#include "render/formats/files.h"
#include "tests/gui/editor_window.h"
#include "tests/support/hardship.h"
#include "tests/support/scratch.h"
#include "ui/project/project.h"

#include <QApplication>
#include <QProcess>
#include <QStandardPaths>

#include <clocale>
#include <csignal>
#include <sys/resource.h>

using namespace lampwright;
using namespace lampwright::test;

/// See project_files_test.cpp for a full disk, a file changed on disk and a kill between saves.
class LostWorkTest : public QObject {
    Q_OBJECT

    static void open(EditorWindow& editor, const QString& path)
    {
        editor.window.project().open(path);
        editor.waitForJobs();
    }

    static void dim(EditorWindow& editor, const QString& dimmer)
    {
        editor.select({"Key"});
        editor.enter("light.dimmer", dimmer);
    }

    static double savedDimmer(const QString& path) { return readProject(path).scene.lights[0].dimmer; }

    static QString savedRig(const Scratch& scratch, const QString& name = "rig.lamp")
    {
        writeProject(smallRig(), scratch.path(name));
        return scratch.path(name);
    }

    static QStringList filesBeside(const QString& path)
    {
        return QFileInfo(path).dir().entryList(QDir::Files | QDir::Hidden);
    }

    /// The system kills a process that passes its cap on file size, which here is halfway through the write.
    static void dieSaving(const QString& path)
    {
        EditorWindow victim;
        open(victim, path);
        dim(victim, "0.25");
        const QDir autosaves(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/autosave");
        QTRY_VERIFY_WITH_TIMEOUT(!autosaves.entryList({"*.lamp"}).isEmpty(), 60'000);
        const rlimit half{static_cast<rlim_t>(QFileInfo(path).size() / 2), RLIM_INFINITY};
        std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
        setrlimit(RLIMIT_FSIZE, &half);
        victim.save();
    }

private slots:
    void initTestCase() { prepareEditorTests(); }

    void aKillDuringASaveLeavesTheOldFileAndTheAutosave()
    {
        if (qEnvironmentVariableIsSet("LAMPWRIGHT_TEST_VICTIM")) {
            dieSaving(qEnvironmentVariable("LAMPWRIGHT_TEST_VICTIM"));
            return;
        }
        const Scratch scratch;
        const QString path = savedRig(scratch);
        const QByteArray before = scratch.read("rig.lamp");
        QProcess victim;
        victim.setEnvironment(QProcess::systemEnvironment() << "LAMPWRIGHT_TEST_VICTIM=" + path);
        victim.start(QApplication::applicationFilePath(), {QTest::currentTestFunction()});
        QVERIFY(victim.waitForFinished(120'000));
        QCOMPARE(std::pair(victim.exitStatus(), victim.exitCode()), std::pair(QProcess::CrashExit, SIGKILL));
        QCOMPARE(scratch.read("rig.lamp"), before);

        EditorWindow editor{Scene()};
        editor.expectAnswer("Recover");
        QVERIFY(editor.window.project().offerRecovery());
        editor.waitForJobs();
        editor.save();
        QCOMPARE(savedDimmer(path), 0.25);
    }

    void aReadOnlyFolderLeavesTheWorkOpenToSaveElsewhere()
    {
        const Scratch scratch;
        const QString path = savedRig(scratch);
        EditorWindow editor;
        open(editor, path);
        dim(editor, "0.25");
        editor.expectAnswer("Save");
        editor.expectAnswer("OK");
        {
            const ReadOnlyFolder locked(scratch.path(""));
            editor.press({"Ctrl+Q"});
        }
        QVERIFY(editor.messages.back().contains("not saved"));
        QVERIFY(editor.window.isVisible() && editor.window.isWindowModified());
        QCOMPARE(savedDimmer(path), 1.0);
        QCOMPARE(filesBeside(path), QStringList("rig.lamp"));

        editor.expectFileDialog(editor.folder.filePath("copy.lamp"));
        editor.save(true);
        QCOMPARE(savedDimmer(editor.folder.filePath("copy.lamp")), 0.25);
    }

    void oneProjectOpenedTwiceKeepsBothEdits()
    {
        const Scratch scratch;
        const QString path = savedRig(scratch);
        EditorWindow first;
        open(first, path);
        dim(first, "0.25");
        {
            EditorWindow second;
            open(second, path);
            dim(second, "0.5");
            second.save();
        }
        first.expectAnswer("Save As…");
        first.expectFileDialog(scratch.path("mine.lamp"));
        first.save();
        QCOMPARE(savedDimmer(path), 0.5);
        QCOMPARE(savedDimmer(scratch.path("mine.lamp")), 0.25);
    }

    void aDecimalCommaAndAForeignPathChangeNothing()
    {
        const Scratch scratch;
        const QString name = "Büro 灯/Ünïcödé 💡.lamp";
        const QString path = savedRig(scratch, name);
        const QByteArray expected = scratch.read(name).replace(R"("cone": 45)", R"("cone": 22.5)");
        QVERIFY(std::setlocale(LC_NUMERIC, commaLocale()));
        QLocale::setDefault(QLocale::German);
        const auto restore = qScopeGuard([] {
            std::setlocale(LC_NUMERIC, "C");
            QLocale::setDefault(QLocale::c());
        });
        for (const char* typed : {"22,5", "22.5"}) {
            savedRig(scratch, name);
            EditorWindow editor;
            open(editor, path);
            editor.select({"Key"});
            editor.enter("light.cone", typed);
            editor.save();
            QCOMPARE(scratch.read(name), expected);
            open(editor, path);
            QCOMPARE(editor.light("Key").cone, 22.5);
        }
    }
};

QTEST_MAIN(LostWorkTest)
#include "lost_work_test.moc"
