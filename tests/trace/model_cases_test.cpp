#include "render/formats/export.h"
#include "render/formats/import.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"
#include "tests/trace/readings.h"

using namespace lampwright;
using namespace lampwright::test;

/// The lux in and behind models of other programs' making.
class ModelCasesTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    static Scene caseOf(const QString& name)
    {
        return readProject(sourcePath("tests/data/cases/files/" + name + ".lamp")).scene;
    }

    static double luxIn(const Scene& scene) { return measure(scene, {.precision = 0.1}).at(0).mean; }

    /// Under a sun of 1,000 lx from straight above.
    static Scene sunOver(const QString& model)
    {
        Scene scene = caseOf("white_only");
        scene.objects = {importModel(model).object};
        return scene;
    }

    /// A square of 20 m at the height of 1 m, written once for each side and with different diagonals.
    QString twoSidedObj(const QByteArray& top, const QByteArray& bottom)
    {
        m_scratch.write("sides.mtl", "newmtl top\n" + top + "\nnewmtl bottom\n" + bottom + '\n');
        return m_scratch.write("sides.obj", "mtllib sides.mtl\nv -10 1 10\nv 10 1 10\nv 10 1 -10\nv -10 1 -10\n"
                                            "usemtl bottom\nf 4 3 2 1\nusemtl top\nf 1 2 3 4\n");
    }

private slots:
    void whatIsHiddenOrCutAwayCastsNoShadow_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"fbx_hidden", "cutout_mask", "d0"})
            QTest::newRow(name) << name;
    }

    void whatIsHiddenOrCutAwayCastsNoShadow()
    {
        QFETCH(QString, name);
        const Scene scene = caseOf(name);
        VERIFY_WITHIN_PERCENT(luxIn(scene), 1000, 0.1);
        QVERIFY(scene.objects.at(0).model.model->gaps.empty());
    }

    void aWhiteMapLeavesTheColourAsItIs() { VERIFY_WITHIN_PERCENT(luxIn(caseOf("kd-map")), luxIn(caseOf("kd")), 0.5); }

    void glassByItsFilterPassesLightAndOwnsUp()
    {
        const Scene scene = caseOf("mtl_maya_glass");
        VERIFY_WITHIN_PERCENT(luxIn(scene), 200, 0.5);
        QCOMPARE(scene.objects.at(0).model.model->gaps.at(0).material, "a");
    }

    void eachSideOfAFaceKeepsItsMaterial()
    {
        const double white = luxIn(caseOf("white_only"));
        QVERIFY(white > 970);
        Scene scene = caseOf("two_sided_b");
        VERIFY_WITHIN_PERCENT(luxIn(scene), white, 0.5);
        VERIFY_WITHIN_PERCENT(directLuxAt(scene, {0.3, 0, 0.1}), 1000, 0.1);
        QCOMPARE(readAt(scene, {0.3, -0.2, 0.1}).lux, 0);

        exportGltf(scene, m_scratch.path("sides.glb"));
        VERIFY_WITHIN_PERCENT(luxIn(sunOver(m_scratch.path("sides.glb"))), white, 0.5);
        VERIFY_WITHIN_PERCENT(readAt(sunOver(twoSidedObj("Kd 1", "Kd 0")), {0.3, 1.2, 0.1}, downwards).lux, white, 0.5);

        // Mirrored, its black side is up, and reflects only a gloss of some 4%.
        scene.objects[0].scale.y = -1;
        QVERIFY(luxIn(scene) < 60);
    }

    void aSolidThatTouchesItsFrameStillCountsOnceAsGlass()
    {
        Scene scene = sunOver(m_scratch.write(
            "pane.obj",
            "v -1 1 1\nv 1 1 1\nv 1 1 -1\nv -1 1 -1\nv -1 1.1 1\nv 1 1.1 1\nv 1 1.1 -1\nv -1 1.1 -1\n"
            "o Pane\nf 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\no Frame\nf 5 6 2 1\n"));
        scene.objects[0].material = Material{.color = dvec3(0.8), .transmission = 1};
        VERIFY_WITHIN_PERCENT(directLuxAt(scene, {0.3, 0, 0.1}), 800, 0.1);
    }

    void aPaneWrittenTwiceCountsOnce()
    {
        const Scene scene = sunOver(twoSidedObj("d 0.3", "d 0.3"));
        for (const double x : {-3.0, 0.5, 4.0})
            VERIFY_WITHIN_PERCENT(directLuxAt(scene, {x, 0, 1}), 700, 0.1);
        QVERIFY(scene.objects[0].model.model->gaps.empty());
        QCOMPARE(importModel(twoSidedObj("d 0.3", "d 1")).object.model.model->gaps.size(), 1);
    }
};

QTEST_GUILESS_MAIN(ModelCasesTest)
#include "model_cases_test.moc"
