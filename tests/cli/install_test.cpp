#include "render/formats/files.h"
#include "tests/cli/program.h"

#include <QDir>
#include <QTest>

using namespace lampwright;
using namespace lampwright::test;

class InstallTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const QString m_schema = sourcePath("docs/lamp.schema.json");

    /// By python-jsonschema, which checks the schema itself too.
    Outcome validate(const QStringList& projects)
    {
        QStringList arguments{"--output", "pretty", m_schema};
        for (const QString& project : projects)
            arguments << "--instance" << project;
        return runIn(m_scratch, "jsonschema", arguments);
    }

private slots:
    void thePublishedSchemaIsCurrent()
    {
        QVERIFY2(runIn(m_scratch, programPath(), {"schema"}).out == readFile(m_schema, 1 << 24),
                 "run: build/lampwright schema > docs/lamp.schema.json");
    }

    void theSchemaAcceptsTheSamples()
    {
        QStringList projects{sourcePath("tests/model/everything.lamp"), sourcePath("tests/model/everything-2.lamp")};
        for (const QFileInfo& file : QDir(sourcePath("resources/samples")).entryInfoList({"*.lamp"}))
            projects << file.filePath();
        const Outcome outcome = validate(projects);
        QVERIFY2(outcome.status == 0, outcome.err);
        QCOMPARE(outcome.out.count("SUCCESS"), projects.size());
    }

    void theSchemaAndTheReaderAgree()
    {
        const QList<std::pair<const char*, bool>> cases{
            {R"("lights": [{"type": "point", "cone": 200, "note": "mine"}])", true},
            {R"("lights": [{"type": "spot", "cone": 90, "temperature": null, "gobo": null}])", true},
            {R"("lights": [{"type": "sun", "byPlace": true, "date": "2030-01-31"}])", true},
            {R"("lights": [{"type": "point", "name": "A"}], "layouts": [{"count": 1, "lights": ["A"]}])", true},
            {R"("lights": [{"type": "spot", "cone": 200}])", false},
            {R"("lights": [{"type": "spot", "cone": 0}])", false},
            {R"("lights": [{"type": "spot", "direction": [0, 0, 0]}])", false},
            {R"("lights": [{"type": "sun", "byPlace": true, "date": "June"}])", false},
            {R"("lights": [{"type": "area", "size": [0, 1]}])", false},
            {R"("lights": [{"type": "luminaire"}])", false},
            {R"("lights": [{"type": "laser"}])", false},
            {R"("lights": [{"name": "Key"}])", false},
            {R"("lights": {})", false},
            {R"("layouts": [{"count": [2, 2], "lights": []}])", false},
            {R"("objects": [{"name": "Nothing"}])", false},
            {R"("objects": [{"shape": "plane", "size": [1, 1, 1]}])", false},
            {R"("objects": [{"shape": "box", "scale": [1, 0, 1]}])", false},
            {R"("objects": [{"shape": "box", "material": {"roughness": 2}}])", false},
            {R"("meters": [{"size": [1, 1], "points": [2.5, 2]}])", false},
            {R"("meters": [{"target": {"lux": "500"}}])", false},
            {R"("lights": [{"type": "sun"}], "cues": [{"lights": {"Sun": {"dimmer": -1}}}])", false},
            {R"("lights": [{"type": "sun"}], "looks": [{"lights": {"Sun": {"dimmer": -1}}}])", false},
            {R"("variants": [{"lights": [{"type": "sun"}], "looks": [{"lights": {"Sun": {"dimmer": 0}}}]}])", true},
            {R"("variants": [{"lights": [{"type": "laser"}]}])", false},
            {R"("camera": {"fov": 180})", false},
        };
        QStringList projects;
        for (const auto& [members, isValid] : cases)
            projects << m_scratch.write(QString("%1.lamp").arg(projects.size()),
                                        R"({"format": "lampwright", "version": 1, )" + QByteArray(members) + '}');
        const QString accepted = QString::fromUtf8(validate(projects).out);
        for (qsizetype i = 0; i < cases.size(); ++i) {
            const auto& [members, isValid] = cases[i];
            QVERIFY2(accepted.contains(projects[i]) == isValid, members);
            QVERIFY2(runIn(m_scratch, programPath(), {"info", projects[i]}).status == (isValid ? 0 : 1), members);
        }
    }

    void theManualPageHasEveryCommandAndOption()
    {
        const auto print = [&](const QStringList& arguments) {
            return QString::fromUtf8(runIn(m_scratch, programPath(), arguments).out);
        };
        const QStringList sections = print({"--man"}).remove(QRegularExpression(R"(\\(&|f.)?)")).split("\n.SS ").mid(1);
        const QStringList commands = print({"--help"}).section("Commands:\n", 1).section("\n\n", 0, 0).split('\n');
        QCOMPARE(sections.size(), commands.size());
        for (qsizetype i = 0; i < commands.size(); ++i) {
            const QString name = commands[i].trimmed().section(' ', 0, 0);
            QVERIFY(sections[i].startsWith(name));
            const QString help = print({name, "--help"});
            for (const QRegularExpressionMatch& option : QRegularExpression("--(?!help)[a-z-]+").globalMatch(help))
                QVERIFY2(sections[i].contains(option.captured()), qPrintable(name + ' ' + option.captured()));
        }
    }

    void anInstalledCopyIsWholeAndWorks()
    {
        const Outcome outcome = runIn(
            m_scratch, "cmake", {"--install", QFileInfo(programPath()).path(), "--prefix", m_scratch.path("usr")});
        QVERIFY2(outcome.status == 0, outcome.err);
        for (const char* file : {"applications/lampwright.desktop", "icons/hicolor/scalable/apps/lampwright.svg",
                                 "mime/packages/lampwright.xml", "man/man1/lampwright.1.gz",
                                 "doc/lampwright/lamp.schema.json", "doc/lampwright/copyright"})
            QVERIFY2(QFileInfo(m_scratch.path("usr/share/") + file).size() > 100, file);
        const QString program = m_scratch.path("usr/bin/lampwright");
        QCOMPARE(runIn(m_scratch, program, {"report", ":/samples/office.lamp", "-o", "plot.svg"}).status, 0);
        m_scratch.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        QVERIFY(QFile::link(program, m_scratch.path("shortcut")));
        QCOMPARE(runIn(m_scratch, m_scratch.path("shortcut"), {"info", "a.obj"}).status, 0); // Needs the translator.
    }

    void anOldDriverGetsAClearMessage()
    {
        const QString display = qEnvironmentVariable("DISPLAY");
        if (display.isEmpty())
            QSKIP("there is no X display");
        for (const QStringList& arguments :
             {QStringList{"render", ":/samples/studio.lamp", "-o", "a.png"}, {"bench", ":/samples/studio.lamp"}}) {
            const Outcome outcome =
                runIn(m_scratch, programPath(), arguments,
                      {{"DISPLAY", display}, {"LIBGL_ALWAYS_SOFTWARE", "1"}, {"MESA_GL_VERSION_OVERRIDE", "3.3"}});
            QCOMPARE(outcome.status, 1);
            QVERIFY2(outcome.err.contains("needs OpenGL 4.1") && outcome.err.count('\n') == 1, outcome.err);
        }
    }
};

QTEST_GUILESS_MAIN(InstallTest)
#include "install_test.moc"
