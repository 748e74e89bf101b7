#include "render/formats/export.h"
#include "render/formats/files.h"
#include "render/scene/shots.h"
#include "tests/model/imported.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

using namespace lampwright;
using namespace lampwright::test;

class ShotsTest : public QObject {
    Q_OBJECT

    Scratch m_folder;

private slots:
    void settingsBecomeTheEnginesCamera();
    void theSensorIsTheFrame();
    void rollTurnsClockwiseFromBehind();
    void depthOfFieldFollowsTheHyperfocalDistance();
    void badCamerasAreRefused();
    void camerasGoOutInGltfAndComeBackExactly();
    void aCameraThatAnotherToolMovedKeepsItsSettings();
    void everyPerspectiveCameraOfAModelComesIn();
    void colladaCamerasComeIn();
    void fbxCamerasComeIn();
    void camerasOf3dsComeIn();
};

namespace {

Scene sceneWithCameras(const QByteArray& cameras)
{
    return parseProject(R"({"format": "lampwright", "version": 2, "cameras": [)" + cameras + "]}", "a.lamp").scene;
}

NamedCamera portraitShot()
{
    return sceneWithCameras(R"({"name": "Portrait", "position": [0, 1.6, 2.5], "target": [0, 1.6, 0], "focalLength": 85,
            "sensor": [36, 24], "fNumber": 4, "shutter": 0.008, "iso": 100, "focus": 2.5, "whiteBalance": 5600})")
        .cameras.at(0);
}

QString cameraErrorOf(const std::function<void()>& run)
{
    try {
        run();
    } catch (const Error& error) {
        return error.message();
    }
    return {};
}

QJsonObject exportedShots(const Scene& scene, const Scratch& folder)
{
    exportGltf(scene, folder.path("out.gltf"), {});
    return QJsonDocument::fromJson(folder.read("out.gltf")).object();
}

QByteArray chunkOf3ds(quint16 id, const QByteArray& body)
{
    QByteArray header(6, 0);
    qToLittleEndian(id, header.data());
    qToLittleEndian(static_cast<quint32>(body.size() + 6), header.data() + 2);
    return header + body;
}

QByteArray floatsOf3ds(const std::vector<float>& numbers)
{
    QByteArray bytes(4 * std::ssize(numbers), 0);
    qToLittleEndian<float>(numbers.data(), std::ssize(numbers), bytes.data());
    return bytes;
}

} // namespace

void ShotsTest::settingsBecomeTheEnginesCamera()
{
    NamedCamera shot = portraitShot();
    const Camera camera = cameraOf(shot);
    VERIFY_NEAR(camera.fov, 16.0714, 1e-4);              // 2 atan(12 / 85)
    VERIFY_NEAR(camera.exposure.value(), 10.9658, 1e-4); // log2(2000)
    VERIFY_NEAR(camera.lensRadius, 0.010625, 1e-12);
    QCOMPARE(camera.focus, 2.5);
    QCOMPARE(camera.whiteBalance, 5600);
    QCOMPARE(settingsText(shot), "85 mm, f/4, 1/125 s, ISO 100");
    shot.iso = 400;
    VERIFY_NEAR(exposureOf(shot).value(), 8.9658, 1e-4);
    VERIFY_NEAR(shutterFor(shot, 9), 1.0 / 128, 1e-12);
    shot.shutter.reset();
    QVERIFY(!cameraOf(shot).exposure);
}

void ShotsTest::theSensorIsTheFrame()
{
    NamedCamera shot = portraitShot();
    QCOMPARE(pictureSizeOf(shot), ivec2(1080, 720));
    // By similar triangles, 18 mm of the sensor are 18 / 85 of the distance.
    const dvec3 corner = shot.target + 2.5 * dvec3(18, 12, 0) / 85.0;
    VERIFY_NEAR(distance(Projection(cameraOf(shot), {1080, 720}).pixelOf(corner).value(), dvec2(1080, 0)), 0, 1e-9);
    shot.sensor = {24, 36};
    QCOMPARE(pictureSizeOf(shot), ivec2(720, 1080));
    shot.sensor = {1000, 1};
    QCOMPARE(pictureSizeOf(shot), ivec2(16000, 16));
}

void ShotsTest::rollTurnsClockwiseFromBehind()
{
    NamedCamera shot = portraitShot();
    shot.roll = 90;
    VERIFY_CLOSE(cameraOf(shot).up, dvec3(1, 0, 0), 1e-12);
    setPose(shot, {{0, 0, 1}, {0, 0, 0}, {-1, 1, 0}});
    QCOMPARE(shot.roll, -45);
    setPose(shot, {{0, 3, 0}, {0, 0, 0}, {1, 0, 0}});
    VERIFY_CLOSE(Projection(cameraOf(shot), dvec2(1)).aim.up, dvec3(1, 0, 0), 1e-12);
}

void ShotsTest::depthOfFieldFollowsTheHyperfocalDistance()
{
    NamedCamera shot = portraitShot();
    const double hyperfocal = 0.085 * 0.085 / (4 * 43.2666e-3 / 1500);
    shot.focus = hyperfocal * 1.00001;
    VERIFY_WITHIN_PERCENT(sharpDepthsOf(shot).x, hyperfocal / 2, 0.01);
    QVERIFY(std::isinf(sharpDepthsOf(shot).y));
    shot.focus = hyperfocal / 3;
    VERIFY_WITHIN_PERCENT(sharpDepthsOf(shot).x, hyperfocal / 4, 0.01);
    VERIFY_WITHIN_PERCENT(sharpDepthsOf(shot).y, hyperfocal / 2, 0.01);
}

void ShotsTest::badCamerasAreRefused()
{
    QVERIFY(cameraErrorOf([] { sceneWithCameras(R"({"focalLength": 0})"); }).contains("focalLength"));
    QVERIFY(cameraErrorOf([] { sceneWithCameras(R"({"shutter": -1})"); }).contains("shutter"));
    QVERIFY(
        cameraErrorOf([] { sceneWithCameras(R"({"position": [1, 1, 1], "target": [1, 1, 1]})"); }).contains("both"));
    QVERIFY(cameraErrorOf([] { sceneWithCameras(R"({"name": "A"}, {"name": "A"})"); }).contains("two cameras"));
    const QString unknown = cameraErrorOf([] { cameraNamed(sceneWithCameras(R"({"name": "A"}, {})"), "B"); });
    QVERIFY2(unknown.contains(R"("A", "Camera")"), qPrintable(unknown));
}

void ShotsTest::camerasGoOutInGltfAndComeBackExactly()
{
    Scene scene{.objects = {shapeAt(Shape::Box, dvec3(0), dvec3(1))}, .cameras = {portraitShot(), portraitShot()}};
    scene.cameras[1].name = "Camera";
    scene.cameras[1].roll = 12.3;
    scene.cameras[1].sensor = {24, 30};
    const QJsonArray cameras = exportedShots(scene, m_folder).value("cameras").toArray();
    QCOMPARE(cameras.size(), 3);
    VERIFY_NEAR(cameras[0][u"perspective"][u"yfov"].toDouble(), 0.2804992, 1e-6);
    QCOMPARE(cameras[0][u"perspective"][u"aspectRatio"].toDouble(), 1.5);
    QCOMPARE(cameras[1][u"perspective"][u"aspectRatio"].toDouble(), 0.8);

    Scene back = openScene(m_folder.path("out.gltf")).scene;
    QCOMPARE(back.cameras.size(), 2);
    for (size_t i = 0; i < 2; ++i)
        back.cameras[i].id = scene.cameras[i].id;
    QVERIFY(back.cameras == scene.cameras);
    QVERIFY(back.camera == scene.camera);
}

void ShotsTest::aCameraThatAnotherToolMovedKeepsItsSettings()
{
    QJsonObject file = exportedShots({.cameras = {portraitShot()}}, m_folder);
    QJsonArray nodes = file.value("nodes").toArray();
    QJsonObject node = nodes.at(0).toObject();
    node["translation"] = QJsonArray{1, 2, 3};
    nodes[0] = node;
    file["nodes"] = nodes;
    const NamedCamera back = importModel(m_folder.write("moved.gltf", QJsonDocument(file).toJson())).cameras.at(0);
    VERIFY_CLOSE(back.target, dvec3(1, 2, 0.5), 1e-9);
    QCOMPARE(settingsText(back), settingsText(portraitShot()));
}

void ShotsTest::everyPerspectiveCameraOfAModelComesIn()
{
    const ImportedModel model = importModel(m_folder.write("two.gltf", R"({"asset": {"version": "2.0"},
            "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "aspectRatio": 0.5}},
                        {"type": "orthographic", "orthographic": {"ymag": 1}}],
            "nodes": [{"name": "A", "camera": 0, "translation": [0, 0, 400]}, {"name": "A", "camera": 0}, {"camera": 1}]})"));
    QCOMPARE(model.cameras.size(), 2);
    QCOMPARE(model.cameras[1].name, "A 2");
    QCOMPARE(model.cameras[0].sensor, dvec2(18, 36));
    VERIFY_NEAR(glm::radians(cameraOf(model.cameras[0]).fov), 0.5, 1e-9);
    QVERIFY(model.warnings.join(' ').contains("orthographic"));
    QCOMPARE(inUnit(model, 0.01).cameras[0].position, dvec3(0, 0, 4));
}

void ShotsTest::colladaCamerasComeIn()
{
    const ImportedModel model = importModel(m_folder.write("a.dae", R"(<?xml version="1.0"?>
            <COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
            <asset><up_axis>Z_UP</up_axis></asset>
            <library_cameras><camera id="c"><optics><technique_common><perspective><yfov sid="yfov">35</yfov>
              </perspective></technique_common></optics></camera></library_cameras>
            <library_lights><light id="l"><technique_common><point><color>1 1 1</color></point></technique_common>
              </light></library_lights>
            <library_visual_scenes><visual_scene id="s">
              <node id="n" name="Front"><translate>0 -5 2</translate><rotate>1 0 0 90</rotate>
                <instance_camera url="#c"/></node>
              <node id="m" name="Bulb"><instance_light url="#l"/></node></visual_scene></library_visual_scenes>
            <scene><instance_visual_scene url="#s"/></scene></COLLADA>)"));
    const NamedCamera& camera = model.cameras.at(0);
    QCOMPARE(camera.name, "Front");
    VERIFY_CLOSE(camera.position, dvec3(0, 2, 5), 1e-5);
    VERIFY_CLOSE(aimOf(camera).direction, dvec3(0, 0, -1), 1e-5);
    VERIFY_NEAR(cameraOf(camera).fov, 35, 1e-3);
}

void ShotsTest::fbxCamerasComeIn()
{
    const ImportedModel model = importModel(m_folder.write("a.fbx", R"(; FBX 7.4.0 project file
            FBXHeaderExtension: { FBXVersion: 7400 }
            Objects: {
              Model: 1, "Model::Wide", "Camera" { Properties70: {
                P: "Lcl Translation", "Lcl Translation", "", "A",0,150,400
                P: "Lcl Rotation", "Lcl Rotation", "", "A",0,90,0
              } }
              NodeAttribute: 2, "NodeAttribute::", "Camera" { Properties70: {
                P: "ApertureMode", "enum", "", "",3
                P: "FocalLength", "Number", "", "A",25.4
                P: "FilmWidth", "double", "Number", "",4
                P: "FilmHeight", "double", "Number", "",2
              } }
              Model: 3, "Model::Bulb", "Light" { }
              NodeAttribute: 4, "NodeAttribute::", "Light" { }
            }
            Connections: {
              C: "OO",1,0
              C: "OO",2,1
              C: "OO",3,0
              C: "OO",4,3
            })"));
    const NamedCamera& camera = model.cameras.at(0);
    QCOMPARE(camera.name, "Wide");
    VERIFY_CLOSE(camera.position, dvec3(0, 1.5, 4), 1e-9);
    VERIFY_CLOSE(aimOf(camera).direction, dvec3(0, 0, -1), 1e-9);
    VERIFY_NEAR(cameraOf(camera).fov, 90, 1e-6);
    VERIFY_NEAR(aspectOf(camera), 2, 1e-9);
}

void ShotsTest::camerasOf3dsComeIn()
{
    const QByteArray objects =
        chunkOf3ds(0x4000, QByteArray("Cam\0", 4) + chunkOf3ds(0x4700, floatsOf3ds({0, -5, 2, 0, 0, 2, 0, 50}))) +
        chunkOf3ds(0x4000, QByteArray("Sun\0", 4) + chunkOf3ds(0x4600, floatsOf3ds({0, 0, 3})));
    const NamedCamera camera =
        importModel(m_folder.write("a.3ds", chunkOf3ds(0x4D4D, chunkOf3ds(0x3D3D, objects)))).cameras.at(0);
    VERIFY_CLOSE(camera.position, dvec3(0, 2, 5), 1e-9);
    VERIFY_CLOSE(aimOf(camera).up, dvec3(0, 1, 0), 1e-9);
    VERIFY_NEAR(camera.focalLength, 50, 1e-6);
}

QTEST_GUILESS_MAIN(ShotsTest)
#include "shots_test.moc"
