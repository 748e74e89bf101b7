#include "tests/cli/program.h"
#include "tests/support/compare.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace lampwright::test;

class CommandLineTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const QString m_project = sourcePath("tests/model/everything.lamp");

    /// Without a display unless `display` names one.
    Outcome launch(const QStringList& arguments, const QString& display = {})
    {
        return runIn(m_scratch, programPath(), arguments, {{"DISPLAY", display}});
    }

    QJsonDocument infoOf(const QString& path)
    {
        return QJsonDocument::fromJson(launch({"info", path, "--format", "json"}).out);
    }

    /// Direct light, as the mean of each meter.
    QList<double> luxOf(const QString& path)
    {
        QList<double> means;
        const QJsonDocument json = QJsonDocument::fromJson(
            launch({"measure", path, "--bounces", "0", "--precision", "0.02", "--format", "json"}).out);
        for (const QJsonValue meter : json["meters"].toArray())
            means << meter["mean"].toDouble();
        return means;
    }

private slots:
    void aPanoramaLightsAsItsRigDid()
    {
        const QByteArray start = R"({"format": "lampwright", "version": 2, "meters": [{"position": [-1, 1, 0]}], )";
        m_scratch.write("rig.lamp",
                        start + R"("lights": [{"type": "point", "position": [2, 5, 0], "intensity": 1000}]})");
        m_scratch.write("baked.lamp",
                        start +
                            R"("lights": [{"type": "sky", "model": "image", "image": "rig.hdr", "luminance": 1}]})");
        QCOMPARE(launch({"render", "rig.lamp", "-o", "rig.hdr", "--panorama", "-1,1,0", "--samples", "1"}).status, 0);
        VERIFY_WITHIN_PERCENT(luxOf("baked.lamp").value(0), 1000 * 0.8 / 25, 2);
        for (const char* point : {"1,2", "1,2,x", "1,2,nan", "1,2,3,4"})
            QCOMPARE(launch({"render", "rig.lamp", "-o", "bad.exr", "--panorama", point}).status, 2);
        QCOMPARE(launch({"render", "rig.lamp", "-o", "bad.png", "--panorama", "0,0,0"}).status, 2);
    }

    void helpAndVersionGoToStandardOutput()
    {
        for (const auto& [arguments, word] : {std::pair(QStringList{"--help"}, "convert IN OUT"),
                                              {{"render", "-h"}, "--size <WxH>"},
                                              {{"--version"}, "lampwright "}}) {
            const Outcome outcome = launch(arguments);
            QCOMPARE(outcome.status, 0);
            QVERIFY2(outcome.out.contains(word), outcome.out);
            QCOMPARE(outcome.err, "");
        }
    }

    void aPictureHasItsAlphaAndLayersOrIsRefused()
    {
        const QString scene = m_scratch.write("ball.lamp", R"({"format": "lampwright", "version": 2,
            "objects": [{"shape": "sphere"}], "lights": [{"type": "sky", "name": "Day"}]})");
        const auto render = [&](const QString& name, const QStringList& more) {
            return launch(QStringList{"render", scene, "-o", m_scratch.path(name), "--size", "32x32"} + more);
        };
        QCOMPARE(render("ball.png", {"--engine", "traced", "--alpha"}).status, 0);
        const QImage image(m_scratch.path("ball.png"));
        QCOMPARE(qAlpha(image.pixel(0, 0)), 0);
        QCOMPARE(qAlpha(image.pixel(16, 16)), 255);
        QCOMPARE(render("ball.exr", {"--engine", "traced", "--alpha", "--layers"}).status, 0);
        // The list of channels starts, after its length, with the first by name.
        const QByteArray file = m_scratch.read("ball.exr");
        QCOMPARE(file.mid(file.indexOf("chlist") + 11, 2), QByteArray("A\0", 2));
        QVERIFY(file.contains("Day.R"));

        for (const auto& [outcome, words] : {std::pair(render("a.jpg", {"--alpha"}), "a JPEG cannot"),
                                             {render("a.png", {"--engine", "traced", "--layers"}), "only an .exr"},
                                             {render("a.exr", {"--layers"}), "--engine traced"}}) {
            QCOMPARE(outcome.status, 2);
            QVERIFY2(outcome.err.contains(words), outcome.err);
        }
    }

    void aShowRendersInPiecesWithOneExposure()
    {
        const QString show = m_scratch.write("show.lamp", R"({"format": "lampwright", "version": 1,
            "objects": [{"shape": "plane"}], "lights": [{"type": "sun"}],
            "cues": [{"fade": 2, "lights": {"Sun": {"dimmer": 0}}}]})");
        const QString display = qEnvironmentVariable("DISPLAY");
        for (const QString engine : {"traced", "viewport"}) {
            if (engine == "viewport" && display.isEmpty())
                QSKIP("there is no X display");
            const auto render = [&](const QString& output, const QString& frames) {
                return launch({"render", show, "-o", output, "--frames", frames, "--fps", "2", "--size", "48x32",
                               "--engine", engine},
                              display)
                    .status;
            };
            QCOMPARE(render(engine + ".png", "0:4"), 0);
            QCOMPARE(render(engine + "-##.png", "3:3"), 0);
            const auto frame = [&](int number) { return QImage(m_scratch.path(engine + "_000%1.png").arg(number)); };
            QVERIFY(!frame(3).isNull() && frame(5).isNull());
            QCOMPARE(QImage(m_scratch.path(engine + "-03.png")), frame(3));
            for (int number = 1; number <= 4; ++number)
                QVERIFY(qGreen(frame(number).pixel(24, 16)) < qGreen(frame(number - 1).pixel(24, 16)) - 5);
        }
    }

    void wrongUsageIsStatusTwo()
    {
        for (const char* line : {"rendre", "--nope", "info", "info a b", "info a.lamp --format xml", "render a.lamp",
                                 "render a.lamp -o a.txt", "render a.lamp -o a.png --size 0x5",
                                 "render a.lamp -o a.png --size 99999x99999", "render a.lamp -o a.png --view heat",
                                 "render a.lamp -o a.png --time soon", "render a.lamp -o a.png --frames 5:2",
                                 "render a.lamp -o a.png --fps 30", "render a.lamp -o a.png --frames 0:1 --time 2",
                                 "convert a.lamp b.doc"}) {
            const Outcome outcome = launch(QString(line).split(' '));
            QVERIFY2(outcome.status == 2 && outcome.out.isEmpty() && outcome.err.contains("--help"), line);
        }
    }

    void badInputIsStatusOneAndLeavesTheOutputAlone()
    {
        m_scratch.write("bad.lamp",
                        R"({"format": "lampwright", "version": 1, "lights": [{"type": "spot", "cone": 120}]})");
        m_scratch.write("out.lamp", "old");
        const Outcome outcome = launch({"convert", "bad.lamp", "out.lamp"});
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.err.contains(R"(bad.lamp: line 1: light 1: "cone" is 120)"), outcome.err);
        QCOMPARE(m_scratch.read("out.lamp"), "old");
        QCOMPARE(launch({"info", "gone.glb"}).status, 1);
        QCOMPARE(launch({"info", "."}).status, 1);
    }

    void whatNeedsADisplaySaysSo()
    {
        for (const QStringList& arguments : {QStringList(), QStringList{"render", m_project, "-o", "a.png"}}) {
            for (const char* display : {"", "not a display"}) {
                const Outcome outcome = launch(arguments, display);
                QCOMPARE(outcome.status, 1);
                QVERIFY2(outcome.err.contains("xvfb-run"), outcome.err);
            }
        }
    }

    void measureSaysWhatItIgnores()
    {
        m_scratch.write("liberties.lamp", R"({"format": "lampwright", "version": 1, "ambient": {"illuminance": 50},
            "lights": [{"name": "Cheat", "type": "sun", "shadows": false}], "meters": [{}]})");
        const Outcome outcome = launch({"measure", "liberties.lamp", "--format", "json"});
        QCOMPARE(outcome.status, 0);
        QVERIFY2(outcome.err.contains("Shadows are off for \"Cheat\"") && outcome.err.contains("ambient"), outcome.err);
        QCOMPARE(QJsonDocument::fromJson(outcome.out)["notes"].toArray().size(), 2);
    }

    void solveTakesADimmerOverFull()
    {
        const QString project = sourcePath("tests/data/cases/light/solve-over-100.lamp");
        QCOMPARE(launch({"solve", project, "-o", "over.lamp"}).status, 0);
        VERIFY_WITHIN_PERCENT(luxOf("over.lamp").at(0), 500, 0.01);
    }

    void measureWritesEveryFormat()
    {
        m_scratch.write("lit.lamp",
                        R"({"format": "lampwright", "version": 1,)"
                        R"("lights": [{"name": "Bulb", "type": "point", "position": [0, 2, 0], "intensity": 400}],)"
                        R"("meters": [{"name": "=1+1, \u0022desk\u0022", "target": {"lux": 500}}],)"
                        R"("cues": [{"time": 2, "fade": 2, "lights": {"Bulb": {"dimmer": 0}}}]})");
        const Outcome json = launch({"measure", "lit.lamp", "--format", "json", "--time", "3"});
        QCOMPARE(QJsonDocument::fromJson(json.out)["meters"][0]["points"][0]["lux"].toDouble(), 50);
        QCOMPARE(launch({"measure", "lit.lamp", "--format", "csv"}).out.split('\n')[1],
                 "\"'=1+1, \"\"desk\"\"\",0,0,0,100,0,true");
        const Outcome table = launch({"measure", "lit.lamp"});
        QVERIFY2(table.status == 0 && table.out.contains("100.0") && table.out.contains("FAIL"), table.out);
        QCOMPARE(launch({"measure", "lit.lamp", "--precision", "0"}).status, 2);
    }

    void aLookIsChosenByName()
    {
        m_scratch.write("looks.lamp",
                        R"({"format": "lampwright", "version": 2, "meters": [{"name": "Desk"}],)"
                        R"("lights": [{"name": "Bulb", "type": "point", "position": [0, 2, 0], "intensity": 400}],)"
                        R"("looks": [{"name": "Evening", "lights": {"Bulb": {"dimmer": 0.25}}}]})");
        const Outcome json = launch({"measure", "looks.lamp", "--format", "json", "--look", "Evening"});
        QCOMPARE(QJsonDocument::fromJson(json.out)["meters"][0]["mean"].toDouble(), 25);
        for (const char* command : {"measure", "report -o a.csv", "render -o a.png --engine traced"}) {
            const QStringList start = QString(command).split(' ') << "looks.lamp" << "--look";
            const Outcome unknown = launch(start + QStringList{"Noon"});
            QVERIFY2(unknown.status == 1 && unknown.err.contains("\"Evening\""), unknown.err);
            QCOMPARE(launch(start + QStringList{"Evening", "--time", "1"}).status, 2);
        }
    }

    void solveWritesDimmersOrSaysWhyNot()
    {
        const QString project =
            R"({"format": "lampwright", "version": 1, "meters": [{"name": "Desk", "target": {"lux": %1}}],)"
            R"("lights": [{"type": "point", "position": [0, 2, 0], "intensity": 400}]})";
        m_scratch.write("easy.lamp", project.arg(40).toUtf8());
        QCOMPARE(launch({"solve", "easy.lamp", "-o", "solved.lamp"}).status, 0);
        const QByteArray solved = m_scratch.read("solved.lamp");
        VERIFY_NEAR(QJsonDocument::fromJson(solved)["lights"][0]["dimmer"].toDouble(), 0.4, 1e-4);
        m_scratch.write("hard.lamp", project.arg(140).toUtf8());
        const Outcome outcome = launch({"solve", "hard.lamp", "-o", "solved.lamp"});
        QVERIFY2(outcome.status == 1 && outcome.err.contains("Desk") && outcome.err.contains("40 lx short"),
                 outcome.err);
        QCOMPARE(m_scratch.read("solved.lamp"), solved);
    }

    void tracedEngineNeedsNoDisplay()
    {
        QCOMPARE(launch({"render", m_project, "-o", "traced.png", "--engine", "traced", "--size", "32x20"}).status, 0);
        QCOMPARE(QImage(m_scratch.path("traced.png")).size(), QSize(32, 20));
    }

    void infoReadsProfiles()
    {
        m_scratch.write("é.ies", "TILT=NONE\n1 -1 1 2 1 1 2 0 0 0\n1 1 12\n0 180\n0\n100 100\n");
        VERIFY_NEAR(infoOf("é.ies")["flux_lm"].toDouble(), 1256.6, 0.05);
        QCOMPARE(infoOf("é.ies")["peak_cd"].toDouble(), 100);
        QVERIFY(launch({"info", "é.ies"}).out.contains("1256.64 lm"));
    }

    void convertGoesRoundThroughGltf()
    {
        QCOMPARE(launch({"convert", m_project, "a.glb"}).status, 0);
        QCOMPARE(launch({"convert", "a.glb", "b.lamp", "--embed"}).status, 0);
        QCOMPARE(launch({"convert", "b.lamp", "rig.gltf", "--rig"}).status, 0);
        QVERIFY(QFile::remove(m_scratch.path("a.glb")));
        QCOMPARE(launch({"convert", "b.lamp", "c.lamp"}).status, 0);
        QCOMPARE(m_scratch.read("c.lamp"), m_scratch.read("b.lamp"));
        QCOMPARE(infoOf("c.lamp")["triangles"].toInt(), 2 + 12 + 1);
        QCOMPARE(infoOf("rig.gltf")["triangles"].toInt(-1), 0);
        QCOMPARE(infoOf("rig.gltf")["lights"].toInt(), 10);
    }

    void anAsymmetricProfileGivesTheSameLuxAfterATripThroughGltf()
    {
        m_scratch.write("wash.ies",
                        "TILT=NONE\n1 -1 1 3 3 1 2 0 0 0\n1 1 9\n0 45 90\n0 90 180\n0 800 0 0 400 0 0 200 0\n");
        m_scratch.write(
            "wash.lamp",
            R"({"format": "lampwright", "version": 1, "objects": [{"shape": "plane", "size": [9, 9]}], )"
            R"("lights": [{"type": "luminaire", "profile": "wash.ies", "position": [0, 2, 0], "across": [-1, 0, 0]}], )"
            R"("meters": [{"position": [-2, 0, 0]}, {"position": [0, 0, 2]}, {"position": [2, 0, 0]}]})");
        QCOMPARE(launch({"convert", "wash.lamp", "wash.glb"}).status, 0);
        const QList<double> before = luxOf("wash.lamp");
        QVERIFY(QFile::remove(m_scratch.path("wash.ies")));
        const QList<double> after = luxOf("wash.glb");
        const QList<double> expected{70.711, 35.355, 17.678};
        QCOMPARE(before.size() + after.size(), 6);
        for (int i = 0; i < 3; ++i) {
            VERIFY_WITHIN_PERCENT(before[i], expected[i], 0.1);
            VERIFY_WITHIN_PERCENT(after[i], expected[i], 0.1);
        }
        QCOMPARE(launch({"measure", "wash.lamp"}).status, 1); // Its profile is gone.
    }

    void onlyAProjectGetsAStarterRig()
    {
        m_scratch.write("a.obj", "v 0 0 0\nv 1000 0 0\nv 0 2000 0\nf 1 2 3\n");
        QVERIFY(launch({"convert", "a.obj", "obj.glb"}).err.contains("--model-unit mm"));
        QCOMPARE(infoOf("obj.glb")["lights"].toInt(-1), 0);
        QCOMPARE(launch({"convert", "a.obj", "obj.lamp", "--model-unit", "mm"}).status, 0);
        QCOMPARE(infoOf("obj.lamp")["lights"].toInt(), 3);
        QCOMPARE(infoOf("obj.lamp")["size_m"][1].toDouble(), 2);
    }

    void renderWritesThePictureAtTheTimeAsked()
    {
        const QString display = qEnvironmentVariable("DISPLAY");
        if (display.isEmpty())
            QSKIP("there is no X display");
        m_scratch.write(
            "cue.lamp",
            R"({"format": "lampwright", "version": 1, "objects": [{"shape": "plane", "size": [99, 99]}],)"
            R"("camera": {"position": [0, 2, 1], "target": [0, 0, 0], "exposure": 8}, "lights": [{"type": "sun"}],)"
            R"("cues": [{"time": 1, "lights": {"Sun": {"enabled": false}}}]})");
        QCOMPARE(launch({"render", "cue.lamp", "-o", "day.png", "--size", "33x17"}, display).status, 0);
        QCOMPARE(launch({"render", "cue.lamp", "-o", "night.png", "--size", "33x17", "--time", "2"}, display).status,
                 0);
        QCOMPARE(launch({"render", "cue.lamp", "-o", "lux.exr", "--size", "33x17", "--view", "lux"}, display).status,
                 0);
        const QImage day(m_scratch.path("day.png"));
        QCOMPARE(day.size(), QSize(33, 17));
        QVERIFY(qGray(day.pixel(16, 8)) > 128);
        QCOMPARE(qGray(QImage(m_scratch.path("night.png")).pixel(16, 8)), 0);
        QVERIFY(m_scratch.read("lux.exr").startsWith("\x76\x2f\x31\x01"));
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
