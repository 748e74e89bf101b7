#include "render/raster/still.h"
#include "render/scene/color.h"
#include "render/trace/traced_still.h"
#include "tests/render/stage.h"
#include "tests/support/compare.h"

using namespace lampwright;
using namespace lampwright::test;

/// What is smooth in the world must be smooth in a finished picture.
class BlemishesTest : public QObject {
    Q_OBJECT

    Stage m_stage;

    /// It sees 2 m of the floor, with X to the right.
    static Camera fromAbove() { return {.position = {0, 1, 0}, .up = {0, 0, -1}, .fov = 90, .orthographic = true}; }

    /// The part of the light that gets to each pixel, in green.
    Picture visibilityIn(Scene scene, int side)
    {
        Picture picture = m_stage.picture({scene, {side, side}, View::Lux}, FrameQuality::Refined);
        scene.lights[0].shadows = false;
        const Picture open = m_stage.picture({scene, {side, side}, View::Lux}, FrameQuality::Refined);
        for (size_t i = 0; i < open.pixels.size(); ++i)
            picture.pixels[i] /= open.pixels[i];
        return picture;
    }

    /// A floor that is folded into shallow ridges along Z, and shaded as if it were all but flat.
    static Object ridges(int count, float slope)
    {
        auto mesh = std::make_shared<Mesh>();
        const float width = 3.0F / static_cast<float>(count);
        for (int i = 0; i <= count; ++i) {
            for (const float z : {-1.5F, 1.5F}) {
                mesh->positions.emplace_back(static_cast<float>(i) * width - 1.5F, i % 2 ? slope * width : 0, z);
                mesh->normals.push_back(normalize(vec3(0, 1, 0.001F * z)));
            }
        }
        for (unsigned i = 0; i < 2U * count; i += 2)
            mesh->triangles.insert(mesh->triangles.end(), {{i, i + 1, i + 2}, {i + 2, i + 1, i + 3}});
        Object object;
        object.model = {.path = "ridges",
                        .model = std::make_shared<Model>(Model{{{mesh, std::make_shared<Material>()}}})};
        return object;
    }

private slots:
    void hollowsHaveNoSpecks()
    {
        // No ridge is steep enough to hide any of the light. The sheet beside it has a shadow, so rays are spent here.
        Scene scene{.camera = fromAbove(),
                    .objects = {ridges(37, 0.5F)},
                    .lights = {areaLight({0, 10, 0}, {0, -1, 0}, {2, 2}, 1e5)}};
        scene.objects.push_back(shapeAt(Shape::Plane, {-5.8, 9, 0}, dvec3(10)));
        const Picture seen = visibilityIn(scene, 128);
        // The sheet hides 1/18 of the light at x = 0, and as much less for each metre to the right.
        for (int y = 4; y < 124; ++y)
            for (int x = 4; x < 124; ++x)
                VERIFY_NEAR(seen.at(x, y).g, 1 - (1 - (x - 63.5) / 64) / 18, 0.02);
    }

    void widePenumbraHasNoPattern_data()
    {
        QTest::addColumn<double>("spread");
        QTest::addRow("diffuser") << 90.0;
        QTest::addRow("with a grid") << 12.0;
    }

    void widePenumbraHasNoPattern()
    {
        QFETCH(double, spread);
        Scene scene = floorScene({areaLight({1.2, 10, 1.2}, {0, -1, 0}, {3, 3}, 1e5, spread)});
        scene.camera = fromAbove();
        for (int bar = -3; bar <= 3; ++bar) {
            scene.objects.push_back(shapeAt(Shape::Plane, {0.53 * bar, 5, 0}, {0.22, 1, 8}));
            scene.objects.back().rotation.y = 25;
        }
        const Picture seen = visibilityIn(scene, 256);
        // A bar's shadow takes 50 pixels to come in, so three pixels in a row are all but in line.
        float worstKink = 0;
        for (int y = 128; y < 250; ++y) {
            for (int x = 128; x < 250; ++x) {
                const float twice = 2 * seen.at(x, y).g;
                worstKink = std::max({worstKink, std::abs(seen.at(x - 1, y).g + seen.at(x + 1, y).g - twice),
                                      std::abs(seen.at(x, y - 1).g + seen.at(x, y + 1).g - twice)});
            }
        }
        QCOMPARE_LT(worstKink, 0.04);
    }

    void narrowPenumbraKeepsItsWidthAndIsStraight()
    {
        // The edge is halfway up, so its penumbra is as wide as the light: 4 pixels.
        Scene scene = floorScene({areaLight({0, 10, 0}, {0, -1, 0}, {0.125, 0.125}, 1e5)});
        scene.camera = fromAbove();
        scene.objects.push_back(shapeAt(Shape::Plane, {-5, 5, 0}, dvec3(10)));
        const Picture seen = visibilityIn(scene, 64);
        for (int y = 8; y < 56; ++y)
            for (int x = 24; x < 40; ++x)
                VERIFY_NEAR(seen.at(x, y).g, std::clamp(0.5 + (x - 31.5) / 4, 0.0, 1.0), 0.05);
    }

    void glassOnAFloorIsEven()
    {
        Scene scene = floorScene({sunLight({0, -1, 0}, 1000)}, 7);
        scene.lights[0].shadows = false;
        scene.objects.push_back(shapeAt(Shape::Box, {0, 0.05, 0}, {3, 0.1, 3}));
        scene.objects.back().material = {.color = dvec3(0.5), .specular = 0, .transmission = 1};
        scene.camera = {.position = {0.7, 2, 1.3}, .fov = 15};
        const Picture picture = m_stage.picture({scene, {64, 64}}, FrameQuality::Refined);
        for (const vec3& pixel : picture.pixels)
            VERIFY_WITHIN_PERCENT(pixel.g, picture.at(32, 32).g, 3);
    }

    void aBurntOutHighlightHasASmoothEdge_data()
    {
        QTest::addColumn<bool>("isTraced");
        QTest::addRow("viewport") << false;
        QTest::addRow("traced") << true;
    }

    void aBurntOutHighlightHasASmoothEdge()
    {
        QFETCH(bool, isTraced);
        Scene scene = floorScene({areaLight({0, 0.3, 0}, {0, -1, 0}, {1, 1}, 30000)});
        scene.lights[0].across = normalize(dvec3(1, 0, 0.2));
        scene.objects[0].material = {.color = dvec3(1), .roughness = 0, .metallic = 1};
        scene.camera = fromAbove();
        scene.camera.exposure = 10;
        const ivec2 size(64);
        const QImage image =
            isTraced ? tracedStill(scene, size, View::Lit, {}).image : StillRenderer().render({scene, size}, {}).image;
        // The edge crosses each row somewhere within a pixel, so no row may go from white to black at once.
        for (int y = 24; y < 40; ++y) {
            QCOMPARE_GT(qGreen(image.pixel(32, y)), 245);
            QCOMPARE_LT(qGreen(image.pixel(60, y)), 20);
            for (int x = 32; x < 60; ++x)
                QCOMPARE_LT(qGreen(image.pixel(x, y)) - qGreen(image.pixel(x + 1, y)), 170);
        }
    }
};

QTEST_MAIN(BlemishesTest)
#include "blemishes_test.moc"
