#include "render/scene/color.h"
#include "render/trace/traced_picture.h"
#include "tests/render/stage.h"
#include "tests/support/compare.h"

using namespace lampwright;
using namespace lampwright::test;

/// Openings, reflections, glass and shades in the viewport and in traced pictures, against physics.
class ViewportMaterialsTest : public QObject {
    Q_OBJECT

    Stage m_stage;

    static FrameQuality quality()
    {
        QFETCH_GLOBAL(FrameQuality, quality);
        return quality;
    }

    /// A diffuser of 1000 cd on its axis.
    static Light diffuser(const dvec3& position, const dvec2& size, bool isRound = false)
    {
        Light light = luminaire(
            position, [](double, double gamma) { return 1000 * std::max(std::cos(glm::radians(gamma)), 0.0); },
            isRound);
        light.size = size;
        return light;
    }

    /// By the viewport and by the tracer.
    std::array<Picture, 2> picturesOf(const Scene& scene, int side)
    {
        TracedPicture traced(scene, {side, side}, View::Lit, 0);
        traced.refine(64);
        return {m_stage.picture({scene, {side, side}}, quality()), traced.picture()};
    }

private slots:
    void initTestCase_data() { addQualityRows(); }

    void aLuminaireShinesFromItsWholeOpening()
    {
        for (const double height : {0.03, 0.2, 0.45, 1.0, 3.0, 12.0}) {
            // On the axis of a disc, E = π L r² / (r² + h²); under the middle of a line, I (sin 2θ / 2 + θ) / (l h).
            VERIFY_WITHIN_PERCENT(
                m_stage.luxAt(floorScene({diffuser({0, height, 0}, {0.6, 0.6}, true)}), {}, quality()),
                1000 / (0.09 + height * height), 2);
            const double angle = std::atan(2 / height);
            VERIFY_WITHIN_PERCENT(m_stage.luxAt(floorScene({diffuser({0, height, 0}, {4, 0})}), {}, quality()),
                                  1000 * (std::sin(2 * angle) / 2 + angle) / (4 * height), 2);
        }
    }

    void aMirrorShowsEachBodyAtItsTrueSize()
    {
        const dvec3 place(0, 2, -2);
        const dvec3 aim(0, -1, 1);
        Light bulb = pointLight(place, 1000);
        bulb.radius = 0.2;
        Light disc = areaLight(place, aim, {0.6, 0.4}, 1000 * pi);
        disc.shape = AreaShape::Disc;
        Light tube = areaLight(place, aim, {0.8, 0.2}, 1000 * pi * pi);
        tube.shape = AreaShape::Tube;
        Light batten = diffuser(place, {0.8, 0.2});
        Light downlight = diffuser(place, {0.4, 0.4}, true);
        batten.direction = downlight.direction = aim;
        const std::vector<std::pair<Light, double>> areas{
            {bulb, pi * 0.04}, {disc, pi * 0.06}, {tube, 0.16}, {batten, 0.16}, {downlight, pi * 0.04}};
        for (const auto& [light, area] : areas) {
            Scene scene = floorScene({light});
            scene.objects[0].material = Material{.color = dvec3(1), .roughness = 0, .metallic = 1};
            scene.camera = {.position = {0, 1, 1}, .target = dvec3(0), .fov = 16};
            constexpr int side = 97;
            const double pixelArea = std::pow(Projection(scene.camera, {side, side}).pixelSize(std::sqrt(18)), 2);
            for (const Picture& picture : picturesOf(scene, side)) {
                const double luminance = 1000 / area;
                VERIFY_WITHIN_PERCENT(picture.at(side / 2, side / 2).g, luminance, 3);
                const auto bright =
                    std::ranges::count_if(picture.pixels, [&](const vec3& pixel) { return pixel.g > luminance / 2; });
                VERIFY_WITHIN_PERCENT(static_cast<double>(bright) * pixelArea, area, 8);
            }
        }
    }

    void whiteSurfacesVanishUnderAnEvenSky()
    {
        for (const Material& material :
             {Material{.color = dvec3(1), .roughness = 0.3}, {.color = dvec3(1), .roughness = 1, .metallic = 1}}) {
            std::vector<Light> suns;
            constexpr int count = 400;
            for (int i = 0; i < count; ++i) {
                const double height = (i + 0.5) / count;
                const double reach = std::sqrt(1 - height * height);
                suns.push_back(sunLight({reach * std::cos(2.39996 * i), -height, reach * std::sin(2.39996 * i)},
                                        100 * 2 * pi / count));
                suns.back().shadows = false;
                suns.back().diameter = 12;
            }
            Scene scene = floorScene(suns);
            scene.objects[0].material = material;
            VERIFY_WITHIN_PERCENT(m_stage.valueAt(scene, {}, View::Lit, quality(), {0, 1, 2}).g, 100, 3);
        }
    }

    void glassCountsOnceAndFollowsItsAngle()
    {
        for (const Shape shape : {Shape::Plane, Shape::Box}) {
            Scene scene = floorScene({});
            scene.objects[0].material->emissive = dvec3(100);
            scene.objects.push_back(shapeAt(shape, {0, 0.5, 0}, {20, 0.01, 20}));
            scene.objects[1].material = Material{.color = dvec3(0.88), .roughness = 0, .transmission = 1};
            scene.camera = {.position = {0, 1, std::sqrt(3)}, .target = dvec3(0), .fov = 1};
            for (const Picture& picture : picturesOf(scene, 9))
                VERIFY_WITHIN_PERCENT(picture.at(4, 4).g, 79.99, 0.7);
            scene.objects[1].material->metallic = 1;
            for (const Picture& picture : picturesOf(scene, 9))
                QCOMPARE(picture.at(4, 4).g, 0);
        }
    }

    void aHiddenPartIsSeenThroughAndCastsItsShadow()
    {
        Scene scene = floorScene({sunLight({0, -1, 0}, 1000)});
        scene.objects[0].material = Material{.color = dvec3(0.01), .specular = 0, .emissive = dvec3(10)};
        Part roof = partsOf(matte(Shape::Box, {4, 0.1, 4}, {0, 0.5, 0}, 0.5))[0];
        roof.name = "Roof";
        scene.objects.push_back({.model = {.path = "roof.glb", .model = std::make_shared<const Model>(Model{{roof}})}});
        scene.camera = {.position = {0, 1, 1}, .target = dvec3(0), .fov = 1};
        for (const Picture& picture : picturesOf(scene, 9))
            VERIFY_WITHIN_PERCENT(picture.at(4, 4).g, 1000 * 0.5 / pi, 1);
        scene.objects[1].parts["Roof"] = PartState::Hidden;
        for (const Picture& picture : picturesOf(scene, 9))
            VERIFY_WITHIN_PERCENT(picture.at(4, 4).g, 10, 1);
        scene.objects[1].parts["Roof"] = PartState::Off;
        for (const Picture& picture : picturesOf(scene, 9))
            VERIFY_WITHIN_PERCENT(picture.at(4, 4).g, 10 + 1000 * 0.01 / pi, 1);
    }

    void aShadeGlowsFromBehind()
    {
        Scene scene = floorScene({pointLight({0, -1, 0}, 1000)});
        scene.objects[0].material =
            Material{.specular = 0, .diffuseTransmission = 0.5, .diffuseTransmissionColor = {1, 0.6, 0}};
        scene.camera = {.position = {0, 1, 1}, .target = dvec3(0), .fov = 1};
        for (const Picture& picture : picturesOf(scene, 9))
            VERIFY_WITHIN_PERCENT(picture.at(4, 4).g, 1000 * 0.5 * 0.6 / pi, 1);
        scene.objects.push_back(shapeAt(Shape::Box, {0, -0.5, 0}, dvec3(0.2)));
        for (const Picture& picture : picturesOf(scene, 9))
            QCOMPARE(picture.at(4, 4).g, 0);
    }

    void aTiltedLampInTheCeilingLosesAndLeaksNothing()
    {
        Light spot = spotLight({0, 2.998, 0}, {0.5, -1, 0}, 1000, 85);
        spot.radius = 0.05;
        Light downlight = diffuser(spot.position, {0.1, 0.1}, true);
        downlight.direction = spot.direction;
        for (const Light& light : {spot, downlight}) {
            Scene scene = floorScene({light});
            const double open = m_stage.luxAt(scene, {1, 0, 0}, quality());
            scene.objects.push_back(shapeAt(Shape::Plane, {0, 3, 0}, dvec3(40)));
            VERIFY_WITHIN_PERCENT(m_stage.luxAt(scene, {1, 0, 0}, quality()), open, 1.5);
            scene.objects.push_back(shapeAt(Shape::Box, {3, 4, 0}, dvec3(2)));
            QCOMPARE(m_stage.valueAt(scene, {2, 3.3, 0}, View::Lux, quality(), {-0.1, 0, 0}), vec3(0));
        }
    }

    void aShareThatIsNoNumberIsCounted()
    {
        m_stage.draw({floorScene({pointLight({0, 1, 0}, 1e300)}), {32, 32}}, quality());
        QVERIFY(m_stage.renderer().countFaults() > 0);
    }

    void aMisspeltUniformIsAnError()
    {
        m_stage.draw({floorScene({}), {32, 32}}, FrameQuality::Draft); // Makes its context current.
        Programs programs(ShaderMode::Specialised);
        Program& program = programs.use({"caster.vert", "caster.frag"});
        program.setTransform("toClip", glm::mat4(1));
        QVERIFY_THROWS_EXCEPTION(Error, program.setTransform("toclip", glm::mat4(1)));
    }
};

QTEST_MAIN(ViewportMaterialsTest)
#include "viewport_materials_test.moc"
