#include "render/raster/still.h"
#include "render/scene/color.h"
#include "render/trace/traced_picture.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"

#include <random>

using namespace lampwright;
using namespace lampwright::test;

/// The viewport's direct light against the tracer's, for random lights of every kind.
class AgreementTest : public QObject {
    Q_OBJECT

    enum Kind {
        Sun,
        Point,
        Spot,
        Gobo,
        Panel,
        NarrowPanel,
        Beam,
        Luminaire,
        Disc,
        NarrowDisc,
        RoundBeam,
        Tube,
        RoundLuminaire,
        GriddedOctabox,
        SpotWithDoors,
        PanelWithDoors,
        ImagedPanel,
        ImagedTube,
        ImagedBeam,
        Limited,
        KindCount
    };

    static constexpr ivec2 size{128, 96};
    std::mt19937 m_random;

    double between(double low, double high) { return std::uniform_real_distribution(low, high)(m_random); }
    dvec3 within(const dvec3& low, const dvec3& high)
    {
        return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
    }

    Light anyLight(Kind kind, bool soft)
    {
        const dvec3 position = within({-2, 2, -1}, {2, 3.5, 2});
        const dvec3 direction = within({-0.5, 0, -0.5}, {0.5, 0.5, 0.5}) - position;
        const dvec2 sides{between(0.6, 1.6), between(0.6, 1.6)};
        const double turn = between(0, 6);
        Light light;
        if (kind == Sun)
            light = sunLight(direction, 300);
        else if (kind == Point)
            light = pointLight(position, 2000);
        else if (kind == Spot || kind == Gobo)
            light = spotLight(position, direction, 2000, between(25, 70));
        else if (kind == Luminaire || kind == RoundLuminaire)
            light = luminaire(
                position,
                [&](double plane, double gamma) {
                    return 2000 * std::exp(-gamma / 40) *
                           (1 + std::sin(glm::radians(gamma)) * std::sin(glm::radians(plane) + turn));
                },
                kind == RoundLuminaire);
        else
            light = areaLight(position, direction, sides, 4000,
                              kind == Panel || kind == Disc       ? 90
                              : kind == Beam || kind == RoundBeam ? 0
                                                                  : between(10, 60));
        light.direction = direction;
        light.across = within({0.5, -0.2, -1}, {1, 0.2, 1});
        light.color = within(dvec3(0.3), dvec3(1));
        light.diameter = soft ? between(2, 10) : 0;
        light.radius = soft ? between(0.05, 0.3) : 0;
        light.range = between(6, 20);
        light.exponent = between(0, 8);
        light.softness = soft ? between(0.1, 1) : 0;
        if (kind == Luminaire && soft)
            light.size = sides / 3.0;
        if (kind == RoundLuminaire)
            light.size = sides;
        if (kind == Tube)
            light.size = {2 * sides.x, sides.y / (soft ? 3 : 30)};
        light.shape = kind == Tube ? AreaShape::Tube : kind >= Disc ? AreaShape::Disc : AreaShape::Rectangle;
        if (kind == Gobo)
            light.gobo = {.path = "gobo.png", .image = stripes({0xffff4020, 0xff20ff40, 0x80ffffff, 0xff4020ff})};
        return light;
    }

    Light anyStudioLight(Kind kind, bool soft)
    {
        Light light = anyLight(kind == GriddedOctabox  ? Disc
                               : kind == SpotWithDoors ? Spot
                               : kind == ImagedTube    ? Tube
                               : kind == ImagedBeam    ? Beam
                                                       : Panel,
                               soft);
        if (kind == GriddedOctabox) {
            light.face = soft ? FacePattern::Octagon : FacePattern::Ring;
            light.grid = between(20, 50);
        } else if (kind == SpotWithDoors || kind == PanelWithDoors) {
            light.doors = true;
            light.doorsAcross = {between(5, 30), between(5, 30)};
            light.doorsUp = {90, between(5, 30)};
        } else if (kind == Limited) {
            light.only = QStringList(soft ? "Ball" : "Floor");
        } else {
            light.face = soft ? FacePattern::Gradient : FacePattern::Even;
            // The viewport's shadows have no coloured fringes, which would be a percent or two of a fat tube's light.
            light.image = {.path = "face.png",
                           .image = soft ? stripes({0xffffffff, 0xff000000, 0xff808080, 0xffc0c0c0})
                                         : stripes({0xffff4020, 0xff000000, 0xff20ff40, 0xff4020ff})};
        }
        return light;
    }

    Scene anyScene(Kind kind, bool soft)
    {
        Scene scene{.camera = {.position = within({-2, 3, 3}, {2, 4, 4}), .target = dvec3(0)},
                    .objects = {matte(Shape::Plane, dvec3(30), dvec3(0), 0),
                                matte(Shape::Box, dvec3(0.7), {-0.7, 0.35, 0}, 0),
                                matte(Shape::Sphere, dvec3(0.9), {0.7, 0.6, 0}, 0)},
                    .lights = {kind < GriddedOctabox ? anyLight(kind, soft) : anyStudioLight(kind, soft)}};
        scene.objects[0].name = "Floor";
        scene.objects[2].name = "Ball";
        scene.objects[1].rotation.y = between(0, 90);
        for (Object& object : scene.objects)
            object.material = {.color = within(dvec3(0.2), dvec3(0.9)),
                               .roughness = between(0.4, 1),
                               .metallic = between(0, 1) < 0.3 ? 1.0 : 0.0};
        return scene;
    }

private slots:
    void directLightAgrees_data()
    {
        QTest::addColumn<int>("kind");
        QTest::addColumn<bool>("soft");
        QTest::addColumn<View>("view");
        const std::array names{"sun",
                               "point",
                               "spot",
                               "gobo",
                               "panel",
                               "narrow panel",
                               "beam",
                               "luminaire",
                               "disc",
                               "narrow disc",
                               "round beam",
                               "tube",
                               "round luminaire",
                               "gridded octabox",
                               "spot with doors",
                               "panel with doors",
                               "imaged panel",
                               "imaged tube",
                               "imaged beam",
                               "limited"};
        for (int kind = 0; kind < KindCount; ++kind)
            for (const bool soft : {false, true})
                for (const View view : {View::Lux, View::Lit})
                    QTest::addRow("%s %d %s", names[kind], soft + 1, view == View::Lux ? "lux" : "lit")
                        << kind << soft << view;
    }

    void directLightAgrees()
    {
        QFETCH(int, kind);
        QFETCH(bool, soft);
        QFETCH(View, view);
        m_random.seed(2 * kind + soft);
        const Scene scene = anyScene(static_cast<Kind>(kind), soft);
        const Picture drawn = StillRenderer().render({scene, size, view}, {.shadowSamples = 64}).picture;
        TracedPicture tracer(scene, size, view, 0);
        tracer.refine(kind == NarrowPanel || kind == NarrowDisc || kind == GriddedOctabox
                          ? 512
                          : 64); // Many of its samples fall outside the spread.
        const Picture traced = tracer.picture();

        // The two smooth their edges differently, so single pixels may differ there; most pixels and the sum may not.
        const float brightest = luminance(std::ranges::max(traced.pixels, {}, luminance<float>));
        dvec3 drawnSum(0);
        dvec3 tracedSum(0);
        double differenceSum = 0;
        std::vector<float> differences;
        for (size_t i = 0; i < traced.pixels.size(); ++i) {
            const float difference = luminance(abs(drawn.pixels[i] - traced.pixels[i]));
            drawnSum += drawn.pixels[i];
            tracedSum += traced.pixels[i];
            differenceSum += difference;
            if (luminance(traced.pixels[i]) > 0.02F * brightest)
                differences.push_back(difference / luminance(traced.pixels[i]));
        }
        QVERIFY(differences.size() > 100);
        std::ranges::sort(differences);
        const double typical = differences[differences.size() / 2];
        const double inAll = distance(drawnSum, tracedSum) / length(tracedSum);
        const double byPixel = differenceSum / luminance(tracedSum);
        const QString figures = QString("%1% at the median pixel, %2% in all, %3% pixel by pixel")
                                    .arg(100 * typical)
                                    .arg(100 * inAll)
                                    .arg(100 * byPixel);
        QVERIFY2(typical < 0.01 && inAll < 0.015 && byPixel < 0.04, qPrintable(figures));
    }

    /// A face of luminance L = flux / (π · area), whose image is red on the left and black on the right: the red half
    /// has 2 L, be it seen directly or in a mirror.
    void anImageShowsOnTheFaceAndInAMirror()
    {
        Light panel = areaLight({0, 2, 0}, {0, -1, 0}, dvec2(2), 4000);
        panel.image = {.path = "face.png", .image = stripes({0xffff0000, 0xffff0000, 0xff000000, 0xff000000})};
        panel.visible = true;
        Object mirror = shapeAt(Shape::Plane, dvec3(0), dvec3(10));
        mirror.material = {.color = dvec3(1), .roughness = 0, .metallic = 1};
        for (const double lookedAt : {2.0, 0.0}) {
            // From in front of the face, `across` points to the left.
            for (const double x : {0.6, -0.6}) {
                const Scene scene{
                    .camera = {.position = {x, 1, 0}, .target = {x, lookedAt, 0}, .up = {0, 0, 1}, .fov = 2},
                    .objects = {mirror},
                    .lights = {panel}};
                TracedPicture tracer(scene, ivec2(8), View::Lit, 0);
                tracer.refine(256);
                const double full = 2 * 4000 / (pi * 4);
                for (const Picture& picture : {tracer.picture(), StillRenderer().render({scene, ivec2(8)}, {}).picture})
                    VERIFY_NEAR(luminance(picture.pixels[4 * 8 + 4]), x > 0 ? full : 0, 0.03 * full);
            }
        }
    }

    void aLightOnNothingBouncesNothing()
    {
        Scene scene = anyScene(Spot, false);
        scene.objects[1].material = {.color = dvec3(0.9), .roughness = 0, .metallic = 1};
        scene.lights[0].only = QStringList();
        TracedPicture tracer(scene, ivec2(24), View::Lit, 3);
        tracer.refine(8);
        const FrameRequest live{.scene = scene, .size = ivec2(24), .bounce = true};
        for (const Picture& picture : {tracer.picture(), StillRenderer().render(live, {}).picture})
            QCOMPARE(luminance(std::ranges::max(picture.pixels, {}, luminance<float>)), 0.0F);
    }

    /// The ball is not lit, and still casts its shadow. Hidden from the camera, it still does.
    void aLimitedLightFallsOnItsObjectsAlone()
    {
        Scene scene{.camera = {.position = {0, 10, 0}, .up = {0, 0, -1}, .fov = 30, .orthographic = true},
                    .objects = {matte(Shape::Plane, dvec3(30), dvec3(0), 0.5),
                                matte(Shape::Sphere, dvec3(1), {0, 1.5, 0}, 0.5)},
                    .lights = {sunLight({1, -1, 0}, 1000)}};
        scene.objects[0].name = "Floor";
        scene.lights[0].only = QStringList("Floor");
        const double lit = 0.5 * 1000 * std::sqrt(0.5) / pi;
        for (const bool isVisible : {true, false}) {
            scene.objects[1].visible = isVisible;
            TracedPicture tracer(scene, ivec2(32), View::Lit, 0);
            tracer.refine(4);
            for (const Picture& picture : {tracer.picture(), StillRenderer().render({scene, ivec2(32)}, {}).picture}) {
                const auto seenAt = [&](double x) {
                    const ivec2 pixel(Projection(scene.camera, dvec2(32)).pixelOf({x, 0, 0}).value());
                    return picture.pixels[pixel.y * 32 + pixel.x].g;
                };
                VERIFY_NEAR(seenAt(-2), lit, 0.01 * lit);
                VERIFY_NEAR(seenAt(-0.1), isVisible ? 0 : lit, 0.01 * lit);
                VERIFY_NEAR(seenAt(1.5), 0, 0.01 * lit);
            }
        }
    }
};

QTEST_MAIN(AgreementTest)
#include "agreement_test.moc"
