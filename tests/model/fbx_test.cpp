#include "render/formats/files.h"
#include "tests/model/imported.h"

using namespace lampwright;
using namespace lampwright::test;

namespace {

QByteArray propertyLine(const QByteArray& name, const QByteArray& values)
{
    return "P: \"" + name + "\", \"\", \"\", \"\", " + values + '\n';
}

QByteArray entity(const QByteArray& className, int id, const QByteArray& name, const QByteArray& type,
                  const QByteArray& properties = {}, const QByteArray& content = {})
{
    return className + ": " + QByteArray::number(id) + ", \"" + className + "::" + name + "\", \"" + type +
           "\" {\nProperties70: {\n" + properties + "}\n" + content + "}\n";
}

/// In metres, with a triangle from the origin to (1, 0, 0) and (0, 1, 0) as entity 100. A connection is a source, its
/// target and perhaps a property.
QByteArray fbxOf(const QByteArray& entities, const QByteArrayList& connections)
{
    return "GlobalSettings: {\nProperties70: {\n" + propertyLine("UnitScaleFactor", "100") + "}\n}\nObjects: {\n" +
           entity("Geometry", 100, "", "Mesh", {},
                  "Vertices: *9 {\na: 0,0,0,1,0,0,0,1,0\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n") +
           entities + "}\nConnections: {\nC: \"OO\"," + connections.join("\nC: \"OO\",") + "\n}\n";
}

} // namespace

class FbxTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    ImportedModel imported(const QByteArray& entities, const QByteArrayList& connections)
    {
        return importModel(m_scratch.write("a.fbx", fbxOf(entities, connections)));
    }

private slots:
    void aPivotOffsetDoesNotMoveTheChildren()
    {
        QCOMPARE(boxOf(importModel(casePath("fbx_pivot.fbx"))).size(), dvec3(7, 1, 2));
    }

    void zUpIsTurnedOnceAndALightThatIsOffStaysOff()
    {
        const ImportedModel model = importModel(casePath("zup.fbx"));
        QCOMPARE(boxOf(model).size(), dvec3(1, 3, 2));
        QCOMPARE(model.lights.at(0).name, "Off");
        QVERIFY(!model.lights[0].enabled);
    }

    void aNodeTurnsAboutItsPivotInItsOrder()
    {
        // First about Z and then about X, round (1, 0, 0): the other corners go to (1, 0, -1) and (0, 0, -1).
        const QByteArray properties = propertyLine("RotationPivot", "1,0,0") + propertyLine("RotationOrder", "5") +
                                      propertyLine("Lcl Rotation", "90,0,90");
        const Box box = boxOf(imported(entity("Model", 1, "Door", "Mesh", properties), {"1,0", "100,1"}));
        VERIFY_CLOSE(box.min, dvec3(0, 0, -1), 1e-9);
        VERIFY_CLOSE(box.max, dvec3(1, 0, 0), 1e-9);
    }

    void aLightShinesAlongItsNodesMinusY()
    {
        // Maya's lights shine along -Z, and it writes this post-rotation, which is inverted, to make them.
        const ImportedModel model =
            imported(entity("Model", 1, "Key", "Light", propertyLine("PostRotation", "-90,0,0")) +
                         entity("NodeAttribute", 2, "", "Light",
                                propertyLine("LightType", "2") + propertyLine("OuterAngle", "40")),
                     {"1,0", "2,1"});
        VERIFY_CLOSE(model.lights.at(0).direction, dvec3(0, 0, -1), 1e-9);
        QCOMPARE(model.lights[0].cone, 20.0);
    }

    void surveyCoordinatesKeepTheirMillimetres()
    {
        const QByteArray moved = entity("Model", 1, "Post", "Mesh", propertyLine("Lcl Translation", "0,0,0.001"));
        const QByteArray far =
            fbxOf(moved, {"1,0", "100,1"}).replace("0,0,0,1,0,0,0,1,0", "5412345.1,0,0,5412345.3,0,0,5412345.1,3,0");
        const Box box = boxOf(importModel(m_scratch.write("far.fbx", far)));
        VERIFY_CLOSE(box.min, dvec3(5412345.1, 0, 0.001), 1e-6);
        VERIFY_CLOSE(box.size(), dvec3(0.2, 3, 0), 1e-6);
    }

    void onlyWhatShowsAtItsFinestIsRead()
    {
        const ImportedModel model =
            imported(entity("Model", 1, "Levels", "LodGroup") + entity("Model", 2, "Fine", "Mesh") +
                         entity("Model", 3, "Coarse", "Mesh") +
                         entity("Model", 4, "Hidden", "Null", propertyLine("Visibility", "0")) +
                         entity("Model", 5, "Child", "Mesh") + entity("Model", 6, "Layered", "Mesh") +
                         entity("CollectionExclusive", 7, "Layer", "DisplayLayer", propertyLine("Show", "0")),
                     {"1,0", "2,1", "3,1", "4,0", "5,4", "6,0", "6,7", "100,2", "100,3", "100,5", "100,6"});
        QCOMPARE(partNamesOf(model), QStringList("Fine"));
        VERIFY_CONTAINS(remarksOn(model), "\"Child\", \"Layered\"");
    }

    void skinsAndBlendShapesStandAtRest()
    {
        // The shape lifts the top corner by half of 2 m. The bone then takes that corner alone 3 m along Z.
        const QByteArray topCorner = "Indexes: *1 {\na: 2\n}\n";
        const ImportedModel model = imported(
            entity("Model", 1, "Figure", "Mesh") +
                entity("Model", 2, "Bone", "LimbNode", propertyLine("Lcl Translation", "0,0,4")) +
                entity("Deformer", 3, "", "Skin") +
                entity("Deformer", 4, "", "Cluster", {},
                       topCorner +
                           "Weights: *1 {\na: 1\n}\nTransform: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,-1,1\n}\n") +
                entity("Deformer", 5, "", "BlendShape") +
                entity("Deformer", 6, "", "BlendShapeChannel", {}, "DeformPercent: 50\n") +
                entity("Geometry", 7, "", "Shape", {}, topCorner + "Vertices: *3 {\na: 0,2,0\n}\n"),
            {"1,0", "2,0", "100,1", "3,100", "4,3", "2,4", "5,100", "6,5", "7,6"});
        QCOMPARE(boxOf(model), Box({0, 0, 0}, {1, 2, 3}));
    }

    void materialsHaveTheirColoursGlassAndMasks()
    {
        const auto with = [&](const QByteArray& properties, const QByteArray& slot = "\"Unused\"") {
            return imported(entity("Model", 1, "Wall", "Mesh") + entity("Material", 2, "Paint", "", properties) +
                                entity("Texture", 3, "", "", {}, "RelativeFilename: \"C:\\maps\\holes.png\"\n"),
                            {"1,0", "100,1", "2,1", "3,2," + slot});
        };
        const Material paint = firstMaterialOf(
            with(propertyLine("DiffuseColor", "1,0.5,0") + propertyLine("DiffuseFactor", "0.8") +
                 propertyLine("TransparentColor", "0.25,0.25,0.25") + propertyLine("TransparencyFactor", "1")));
        QCOMPARE(paint.name, "Paint");
        QCOMPARE(paint.color, dvec3(0.8, 0.4, 0));
        QCOMPARE(paint.alpha, 0.75);
        const Material glass = firstMaterialOf(with(propertyLine("3dsMax|Parameters|base_color", "0,0,0,1") +
                                                    propertyLine("3dsMax|Parameters|transparency", "1") +
                                                    propertyLine("3dsMax|Parameters|trans_color", "0.7,0.7,0.7,1")));
        QCOMPARE(glass.transmission * glass.color.g, 0.7);

        QVERIFY(modelOf(with({}, "\"TransparentColor\"")).gaps.at(0).isMissingFile);
        m_scratch.write("holes.png", pngOf(Qt::black));
        const Material masked = firstMaterialOf(with({}, "\"TransparentColor\""));
        QCOMPARE(masked.alphaMode, AlphaMode::Mask);
        QCOMPARE(masked.colorTexture.image->pixelColor(0, 0).alpha(), 0);
    }

    void aFreeFormSurfaceIsAGap()
    {
        const ImportedModel model =
            imported(entity("Model", 1, "Wall", "Mesh") + entity("Model", 2, "Dome", "NurbsSurface") +
                         entity("Geometry", 3, "", "NurbsSurface"),
                     {"1,0", "2,0", "100,1", "3,2"});
        VERIFY_CONTAINS(modelOf(model).gaps.at(0).what, "\"Dome\"");
    }

    void aFileCutShortOrTooOldIsRefused()
    {
        const auto error = [&](const QByteArray& bytes) {
            return errorOf([&] { importModel(m_scratch.write("cut.fbx", bytes)); });
        };
        const QByteArray text = readFile(casePath("fbx_pivot.fbx"), 10'000).trimmed();
        for (qsizetype length = 1; length < text.size(); length += 97)
            VERIFY_CONTAINS(error(text.first(length)), "cut.fbx: ");
        VERIFY_CONTAINS(error(QByteArray(text).replace("7400", "6100")), "FBX 2011");
    }

    void theBinaryFormIsRead()
    {
        // Written by Blender: a cube of 2 m, scaled by 0.5, 1 and 1.5 with Z up.
        const QString path = sourcePath("tests/fuzz/seeds/models/blender.fbx");
        const ImportedModel model = importModel(path);
        VERIFY_CLOSE(boxOf(model).size(), dvec3(1, 3, 2), 1e-5);
        QCOMPARE(partNamesOf(model), QStringList("Cube"));
        VERIFY_CLOSE(firstMaterialOf(model).color, dvec3(0.8), 1e-6);
        const QByteArray whole = readFile(path, 100'000);
        VERIFY_CONTAINS(errorOf([&] { importModel(m_scratch.write("cut.fbx", whole.first(whole.size() / 2))); }),
                        "cut short");
    }
};

QTEST_GUILESS_MAIN(FbxTest)
#include "fbx_test.moc"
