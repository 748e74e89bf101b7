#include "tests/cli/program.h"
#include "tests/support/hardship.h"

#include <QTest>

using namespace lampwright::test;

/// Every command that writes, on a machine that does not cooperate.
class HardshipTest : public QObject {
    Q_OBJECT

    const QString m_folder = "Büro 灯 💡/";
    const QString m_project = m_folder + "größe.lamp";

    void prepare(const Scratch& scratch) const
    {
        scratch.write(m_folder + "décor.obj", "v -2.5 0 -2.5\nv 2.5 0 -2.5\nv 0 0 2.5\nf 1 3 2\n");
        QVERIFY(
            QFile::copy(sourcePath("resources/luminaires/ceiling/downlight.ies"), scratch.path(m_folder + "灯.ies")));
        scratch.write(m_project, R"({"format": "lampwright", "version": 1, "objects": [{"model": "décor.obj"}],
            "lights": [{"name": "Süd", "type": "luminaire", "profile": "灯.ies", "position": [0, 2.5, 0]}],
            "meters": [{"size": [0.5, 0.5], "points": [2, 2], "target": {"lux": 12.5}}]})");
    }

    /// The command line of the current row.
    QStringList arguments() const
    {
        QFETCH(QString, command);
        return command.split(' ').replaceInStrings("SCENE", m_project).replaceInStrings("OUT", output());
    }

    QString output() const { return m_folder + "résultat." + QString(QTest::currentDataTag()).section(' ', -1); }

    static void addWritingCommands()
    {
        QTest::addColumn<QString>("command");
        QTest::newRow("convert lamp") << "convert SCENE OUT";
        QTest::newRow("convert gltf") << "convert SCENE OUT";
        QTest::newRow("solve lamp") << "solve SCENE -o OUT --precision 2.5";
        QTest::newRow("render exr") << "render SCENE -o OUT --engine traced --size 32x24 --samples 2 --time 0.5";
        QTest::newRow("report svg") << "report SCENE -o OUT";
    }

private slots:
    void theLocaleChangesNoByte_data() { addWritingCommands(); }

    void theLocaleChangesNoByte()
    {
        const Scratch scratch;
        prepare(scratch);
        const QString comma = commaLocale();
        QSet<QByteArray> results;
        for (const QString& locale : QStringList{"C.UTF-8", "C", comma}) {
            const Outcome outcome = runIn(scratch, programPath(), arguments(), {{"LC_ALL", locale}});
            QVERIFY2(outcome.status == 0, outcome.err);
            results << outcome.out + scratch.read(output());
            QVERIFY(QFile::remove(scratch.path(output())));
        }
        QCOMPARE(results.size(), 1);
    }

    void aWriteCutShortLeavesTheOldFile_data() { addWritingCommands(); }

    /// Past a cap on file size the system kills a program or, if that signal is ignored, fails it as a full disk does.
    void aWriteCutShortLeavesTheOldFile()
    {
        const Scratch scratch;
        prepare(scratch);
        scratch.write(output(), "old");
        for (const auto& [start, status] : {std::pair("", -1), {"trap '' XFSZ;", 1}}) {
            const QString script = QString(start) + R"(ulimit -c 0; ulimit -f 1; exec "$0" "$@")";
            const Outcome outcome = runIn(scratch, "sh", QStringList{"-c", script, programPath()} + arguments());
            QCOMPARE(outcome.status, status);
            QVERIFY2(status < 0 || outcome.err.contains("was not saved"), outcome.err);
            QCOMPARE(scratch.read(output()), "old");
        }
    }

    void aResultThatCannotBePrintedIsAFailure()
    {
        const Scratch scratch;
        prepare(scratch);
        const Outcome outcome =
            runIn(scratch, "sh", {"-c", R"(exec "$0" measure "$1" >/dev/full)", programPath(), m_project});
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.err.contains("could not be written"), outcome.err);
    }
};

QTEST_GUILESS_MAIN(HardshipTest)
#include "hardship_test.moc"
