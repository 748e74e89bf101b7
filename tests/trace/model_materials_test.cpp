#include "render/rays/ray_scene.h"
#include "render/scene/changed_material.h"
#include "render/scene/finishes.h"
#include "render/scene/open_gaps.h"
#include "render/scene/unreal_surfaces.h"
#include "tests/trace/readings.h"

#include <glm/ext.hpp>

using namespace lampwright;
using namespace lampwright::test;

Q_DECLARE_METATYPE(Material)

namespace {

Object modelOf(const std::vector<Part>& parts, const std::vector<Gap>& gaps = {})
{
    return {
        .model = {.path = "/model.glb", .model = std::make_shared<const Model>(Model{.parts = parts, .gaps = gaps})}};
}

/// A sphere of radius 1, whose texture and vertex colours change too often for one side to be the lighter.
Object globeOf(Material material, bool hasVertexColors)
{
    material.name = "Wall";
    Mesh mesh = *meshOf(Shape::Sphere);
    mesh.uvs.clear();
    for (const vec3& position : mesh.positions) {
        mesh.uvs.emplace_back(40 * (position.x + position.y), 0);
        if (hasVertexColors)
            mesh.colors.emplace_back(vec3(mesh.colors.size() % 2 == 0 ? 0.2F : 0.6F), 1);
    }
    return modelOf(
        {{std::make_shared<const Mesh>(mesh), std::make_shared<const Material>(material), scale(dmat4(1), dvec3(2))}});
}

/// A level square of 4 m, 1 m up.
Part roofOf(Material material)
{
    material.name = "Roofing";
    return {meshOf(Shape::Plane), std::make_shared<const Material>(material),
            scale(translate(dmat4(1), {0, 1, 0}), dvec3(4)), "Roof"};
}

Scene underRoof(const Object& roof)
{
    Scene scene{.objects = {roof}, .lights = {sunLight(downwards, 1000)}, .meters = {pointMeter(dvec3(0))}};
    scene.meters[0].target.lux = 500;
    return scene;
}

Verdict verdictIn(const Scene& scene)
{
    return verdictOf(scene.meters[0], measure(scene)[0]);
}

} // namespace

class ModelMaterialsTest : public QObject {
    Q_OBJECT

private slots:
    void aTypedReflectanceIsWhatTheSurfaceReflects_data()
    {
        QTest::addColumn<Material>("material");
        QTest::addColumn<bool>("hasVertexColors");
        QTest::addColumn<double>("reflectance");
        const Texture pattern{stripes({qRgb(60, 30, 10), qRgb(230, 180, 90)})};
        for (const double reflectance : {0.1, 0.7}) {
            QTest::addRow("white paint, %g", reflectance) << Material{.color = dvec3(1)} << false << reflectance;
            QTest::addRow("black paint, %g", reflectance) << Material{.color = dvec3(0)} << false << reflectance;
            QTest::addRow("rough metal, %g", reflectance) << Material{.metallic = 1} << false << reflectance;
            QTest::addRow("texture, %g", reflectance)
                << Material{.color = dvec3(1), .colorTexture = pattern} << false << reflectance;
            QTest::addRow("vertex colours, %g", reflectance) << Material{.color = dvec3(1)} << true << reflectance;
        }
    }

    void aTypedReflectanceIsWhatTheSurfaceReflects()
    {
        QFETCH(Material, material);
        QFETCH(bool, hasVertexColors);
        QFETCH(double, reflectance);
        // A matte light on a sphere's wall strikes it at the same angles as light from all round would.
        Scene scene{.objects = {globeOf(material, hasVertexColors)},
                    .lights = {areaLight({0, 0.99, 0}, downwards, dvec2(0.01), 4000 * pi)}};
        scene.objects[0].materials["Wall"].reflectance = reflectance;
        constexpr int count = 200;
        for (int i = 0; i < count; ++i) {
            const double y = 1 - (2.0 * i + 1) / count;
            const dvec3 outwards(std::sqrt(1 - y * y) * std::cos(2.39996 * i), y,
                                 std::sqrt(1 - y * y) * std::sin(2.39996 * i));
            scene.meters.push_back(pointMeter(0.99 * outwards, -outwards));
        }
        const auto meanLux = [&](int bounces) {
            double sum = 0;
            for (const MeterReading& reading : measure(scene, {.bounces = bounces}))
                sum += reading.mean;
            return sum / count;
        };
        VERIFY_WITHIN_PERCENT(meanLux(1) - meanLux(0), 1000 * reflectance, 3);
    }

    void brighteningKeepsThePatternAndMakesNoLight()
    {
        Object globe =
            globeOf({.color = dvec3(1), .colorTexture = {stripes({qRgb(60, 60, 60), qRgb(200, 200, 200)})}}, false);
        globe.materials["Wall"].reflectance = 0.5;
        const Material changed = *partsOf(globe)[0].material;
        QVERIFY(largestOf(changed.color) <= 1);
        QVERIFY(qRed(changed.colorTexture.image->pixel(0, 0)) > 60);
        QVERIFY(qRed(changed.colorTexture.image->pixel(0, 0)) < qRed(changed.colorTexture.image->pixel(1, 0)));
    }

    void glassPassesItsStatedPart()
    {
        for (const Material& material :
             {Material{.color = {0.2, 0.1, 0}}, Material{.metallic = 1}, Material{.transmission = 0.5},
              Material{.alphaMode = AlphaMode::Blend, .alpha = 0.3}}) {
            Scene scene = underRoof(modelOf({roofOf(material)}));
            scene.objects[0].materials["Roofing"].transmittance = 0.62;
            VERIFY_WITHIN_PERCENT(directLuxAt(scene, dvec3(0)), 620, 0.2);
            scene.objects[0].materials["Roofing"].transmittance = 0;
            QCOMPARE(directLuxAt(scene, dvec3(0)), 0);
            for (const CommonFinish& finish : commonFinishes()) {
                scene.objects[0].materials["Roofing"] = {.finish = finish.name};
                VERIFY_NEAR(directLuxAt(scene, dvec3(0)), 1000 * finish.transmittance, 2);
            }
        }
    }

    void aFinishKeepsTheHolesOfACutOut()
    {
        Object leaves = texturedSquare({.name = "Leaves",
                                        .alphaMode = AlphaMode::Mask,
                                        .colorTexture = {stripes({qRgba(0, 90, 0, 0), qRgba(0, 90, 0, 255)})}});
        leaves.materials["Leaves"].finish = "wood";
        const Scene scene{.objects = {leaves}, .lights = {sunLight(downwards, 1000)}};
        VERIFY_WITHIN_PERCENT(directLuxAt(scene, {-0.25, -1, 0}), 1000, 0.1);
        QCOMPARE(directLuxAt(scene, {0.25, -1, 0}), 0);
    }

    void aHiddenPartStillBlocksLightAndOneThatIsOffDoesNot()
    {
        Scene scene = underRoof(modelOf({roofOf({})}));
        const Ray sight{{0, 5, 0}, downwards};
        QCOMPARE(RayScene(scene.objects).pick(sight).value().material, "Roofing");
        scene.objects[0].parts["Roof"] = PartState::Hidden;
        QCOMPARE(directLuxAt(scene, dvec3(0)), 0);
        QVERIFY(!RayScene(scene.objects).pick(sight));
        QVERIFY(RayScene(scene.objects).pick(sight, Sight::Fitter));
        scene.objects[0].parts["Roof"] = PartState::Off;
        VERIFY_WITHIN_PERCENT(directLuxAt(scene, dvec3(0)), 1000, 0.1);
    }

    void noMeterPassesUntilAGapIsFilled()
    {
        const Scene open = underRoof(
            modelOf({roofOf({.color = dvec3(0.9), .transmission = 1})}, {{"Its tint is missing.", "Roofing"}}));
        QCOMPARE(verdictIn(open), Verdict::Incomplete);
        QVERIFY(!measure(open)[0].points[0].settled);

        const std::array<std::function<void(Scene&)>, 5> remedies{
            [](Scene& scene) { scene.accepted << "model.glb: Its tint is missing."; },
            [](Scene& scene) { scene.objects[0].materials["Roofing"].finish = "clear glass"; },
            [](Scene& scene) { scene.objects[0].material = Material{.color = dvec3(1), .transmission = 1}; },
            [](Scene& scene) { scene.objects[0].parts["Roof"] = PartState::Off; },
            [](Scene& scene) { scene.objects[0].enabled = false; }};
        for (const auto& remedy : remedies) {
            Scene scene = open;
            remedy(scene);
            QCOMPARE(verdictIn(scene), Verdict::Pass);
        }
        Scene polished = open;
        polished.objects[0].materials["Roofing"].roughness = 0;
        QCOMPARE(verdictIn(polished), Verdict::Incomplete);
    }

    void aMissingModelCannotBeAccepted()
    {
        Scene scene = underRoof({.model = {.path = "/gone.glb"}});
        scene.accepted << openGapsOf(scene).at(0).text();
        QCOMPARE(verdictIn(scene), Verdict::Incomplete);
    }

    void aChangeThatTheModelNoLongerTakesIsAGap()
    {
        Scene scene = underRoof(modelOf({roofOf({.color = dvec3(0.9), .transmission = 1})}));
        QCOMPARE(verdictIn(scene), Verdict::Pass);
        scene.objects[0].materials["Old roofing"].finish = "solar glass";
        QCOMPARE(verdictIn(scene), Verdict::Incomplete);
    }

    void onlyLargeSurfacesBeyondAnyPaintArePointedOut()
    {
        Object white = modelOf({roofOf({.color = dvec3(1)})});
        QCOMPARE(unrealSurfacesOf(white).size(), 1U);
        VERIFY_WITHIN_PERCENT(unrealSurfacesOf(white)[0].area, 16, 0.01);
        white.scale = dvec3(0.1);
        QVERIFY(unrealSurfacesOf(white).empty());
        QCOMPARE(unrealSurfacesOf(modelOf({roofOf({.color = dvec3(0), .specular = 0})})).size(), 1U);
        for (const Material& real : {Material{.color = dvec3(0.85)}, Material{.color = dvec3(1), .transmission = 1},
                                     Material{.color = dvec3(0.95), .roughness = 0, .metallic = 1}})
            QVERIFY(unrealSurfacesOf(modelOf({roofOf(real)})).empty());
    }
};

QTEST_GUILESS_MAIN(ModelMaterialsTest)
#include "model_materials_test.moc"
