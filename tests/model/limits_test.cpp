#include "render/formats/files.h"
#include "render/formats/import.h"
#include "render/scene/limits.h"
#include "render/scene/validation.h"
#include "tests/model/sample_files.h"

using namespace lampwright;
using namespace lampwright::test;

/// Whatever can be saved can be opened again, and small files cannot ask for vast memory.
/// tests/benchmarks/limits.py tries every limit, with its cost.
class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void anEditCannotPassTheLimitOnTriangles()
    {
        Scene before = sceneFrom(R"("objects": [{"shape": "knot"}])");
        const size_t most = limits::triangles / meshOf(Shape::Knot)->triangles.size();
        before.objects.resize(most, before.objects[0]);
        QVERIFY(!problemWith(before));
        Scene after = before;
        after.objects.push_back(before.objects[0]);
        VERIFY_CONTAINS(problemWith(after, before).value_or(""), "triangles");
    }

    void aProjectOfTooManyValuesDoesNotReplaceItsFile()
    {
        const Scratch scratch;
        const QString path = scratch.write("a.lamp", "old");
        Scene scene;
        scene.unknown.emplace_back("later", '[' + QByteArray("0,").repeated(limits::jsonValues) + "0]");
        VERIFY_CONTAINS(errorOf([&] { writeProject(scene, path); }), "values or more");
        QCOMPARE(scratch.read("a.lamp"), "old");
    }

    void dracoDataCannotAskForMoreThanTheLimit()
    {
        // Version 2.2, an Edgebreaker mesh of 64 vertices and 2^28 - 1 faces.
        const QByteArray data = "DRACO" + QByteArray::fromHex("0202 0101 0000 00 40 ffffff7f 02 ffffff7f 0101");
        const QByteArray members = R"("bufferViews": [{"buffer": 0, "byteLength": 24}], )"
                                   R"("buffers": [{"byteLength": 24, "uri": "data:;base64,DATA"}], )"
                                   R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "extensions": )"
                                   R"({"KHR_draco_mesh_compression": {"bufferView": 0}}}]}])";
        const Scratch scratch;
        const QString path = scratch.write("a.gltf", squareGltf(QByteArray(members).replace("DATA", data.toBase64())));
        VERIFY_CONTAINS(errorOf([&] { importModel(path); }), "268435455 compressed triangles");
    }

    void gobosPastTheLimitAreKeptButNotDecoded()
    {
        constexpr int side = 4096;
        constexpr int most = limits::linkedLightBytes / (4 * side * side);
        QImage image(side, side, QImage::Format_Mono);
        image.fill(1);
        const auto png = std::make_shared<const QByteArray>(encodeImage(image, "png"));
        Scene scene;
        for (int i = 0; i < 3 * most; ++i) {
            Light& light = scene.lights.emplace_back();
            light.name = QString::number(i);
            light.type = LightType::Spot;
            light.gobo = {QFileInfo(light.name + ".png").absoluteFilePath(), png};
        }
        const QByteArray saved = serializeProject(scene, "a.lamp");
        const LoadedScene loaded = parseProject(saved, "a.lamp");
        QVERIFY(loaded.scene.lights[most - 1].gobo.image && !loaded.scene.lights[most + 1].gobo.image);
        VERIFY_CONTAINS(loaded.warnings.value(0), "decoded gobos and profiles");
        QCOMPARE(serializeProject(loaded.scene, "a.lamp"), saved);
    }
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "limits_test.moc"
