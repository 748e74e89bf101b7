#include "tests/cli/program.h"

#include <QImage>
#include <QTest>

using namespace lampwright::test;

class CameraCommandTest : public QObject {
    Q_OBJECT

    Scratch m_folder;

    Outcome run(const QString& line) const { return runIn(m_folder, programPath(), line.split(' ')); }

    QImage traced(const QString& options) const
    {
        const Outcome outcome = run("render a.lamp -o a.png --engine traced --samples 1 --bounces 0 " + options);
        return outcome.status == 0 ? QImage(m_folder.path("a.png")) : QImage();
    }

private slots:
    void initTestCase()
    {
        // The working view is what the formulas make of "Tall": 2 atan(18 / 18) = 90°, and log2(4² × 16 / 4) = 6.
        m_folder.write("a.lamp", R"({"format": "lampwright", "version": 2,
            "camera": {"position": [1, 1, 2], "target": [0, 0, 0], "fov": 90, "exposure": 6, "whiteBalance": 4000},
            "objects": [{"shape": "box"}], "lights": [{"type": "sun", "direction": [-1, -2, -3], "illuminance": 300}],
            "cameras": [{"name": "Tall", "position": [1, 1, 2], "target": [0, 0, 0], "focalLength": 18,
                         "sensor": [9, 36], "fNumber": 4, "shutter": 0.0625, "iso": 400, "whiteBalance": 4000},
                        {"name": "Strip", "position": [0, 0, 3], "target": [0, 0, 0], "sensor": [24, 25]}]})");
    }

    void anotherShapeKeepsTheVerticalFieldOfView()
    {
        const QImage shot = traced("--camera Tall --size 64x48");
        QVERIFY(qGray(shot.pixel(32, 24)) > 40);
        QCOMPARE(shot, traced("--size 64x48"));
        QVERIFY(shot != traced("--camera Strip --size 64x48"));
    }

    void withoutASizeThePictureHasTheSensorsShape() { QCOMPARE(traced("--camera Strip").size(), QSize(720, 750)); }

    void anUnknownNameListsTheCameras()
    {
        for (const char* line : {"render a.lamp -o b.png --engine traced", "report a.lamp -o b.pdf"}) {
            const Outcome outcome = run(QString(line) + " --camera Wide");
            QCOMPARE(outcome.status, 1);
            QVERIFY2(outcome.err.contains(R"("Tall", "Strip")"), outcome.err);
        }
    }

    void theCoverHasTheFirstCamerasFrame()
    {
        QCOMPARE(run("report a.lamp -o a.pdf --size 120x76 --samples 1").status, 0);
        QVERIFY(m_folder.read("a.pdf").contains("/Width 19\n/Height 76"));
        QCOMPARE(run("report a.lamp -o a.pdf --size 120x76 --samples 1 --working-view").status, 0);
        QVERIFY(m_folder.read("a.pdf").contains("/Width 120\n/Height 76"));
    }
};

QTEST_GUILESS_MAIN(CameraCommandTest)
#include "camera_command_test.moc"
