#include "render/trace/traced_picture.h"
#include "render/trace/traced_still.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"

using namespace lampwright;
using namespace lampwright::test;

/// The camera's lens and solid glass, against the thin-lens formula, Snell's law and Fresnel's.
class OpticsTest : public QObject {
    Q_OBJECT

    static constexpr double glassIndex = 1.52;

    /// Of a picture's light: its sum, its middle, and the radius of an even disc that is as widely spread.
    struct Blot {
        double sum = 0;
        dvec2 middle{0};
        double radius = 0;
    };

    static Blot blotIn(const Picture& picture)
    {
        Blot blot;
        double squares = 0;
        for (int i = 0; i < std::ssize(picture.pixels); ++i) {
            const dvec2 at = dvec2(i % picture.size.x, i / picture.size.x) + 0.5;
            blot.sum += picture.pixels[i].g;
            blot.middle += double{picture.pixels[i].g} * at;
            squares += picture.pixels[i].g * dot(at, at);
        }
        blot.middle /= blot.sum;
        blot.radius = std::sqrt(2 * (squares / blot.sum - dot(blot.middle, blot.middle)));
        return blot;
    }

    static Picture pictureOf(const Scene& scene, int side, int samples, bool forTheEye = false)
    {
        return tracedStill(scene, ivec2(side), View::Lit, {.samples = samples, .forTheEye = forTheEye}).picture;
    }

    static Object glowing(Shape shape, const dvec3& position, const dvec3& size)
    {
        Object object = shapeAt(shape, position, size);
        object.material = Material{.color = dvec3(0), .specular = 0, .emissive = dvec3(100)};
        return object;
    }

    static Object glass(Shape shape, const dvec3& size, double figure = 0.9, double roughness = 0)
    {
        Object object = shapeAt(shape, {}, size);
        object.material = Material{.color = dvec3(figure), .roughness = roughness, .transmission = 1};
        return object;
    }

    /// Parallel rays along -Z, over a square of that side.
    static Camera squareOn(double side)
    {
        return {.position = {0, 0, 5}, .fov = 2 * glm::degrees(std::atan(side / 10)), .orthographic = true};
    }

    struct Slab {
        float lift, thickness;
        float width = 3;
        int turned = 0; ///< So many of its 12 triangles are wound the wrong way.
    };

    /// One mesh of glass, at 45° to the view.
    static Object slabs(const std::vector<Slab>& pieces, const dmat4& transform = dmat4(1))
    {
        const Mesh& box = *meshOf(Shape::Box);
        Mesh mesh;
        for (const auto& [lift, thickness, width, turned] : pieces) {
            for (int i = 0; i < std::ssize(box.triangles); ++i) {
                const glm::uvec3 corner = box.triangles[i] + static_cast<unsigned>(mesh.positions.size());
                mesh.triangles.push_back(i < turned ? glm::uvec3(corner.x, corner.z, corner.y) : corner);
            }
            for (const vec3& position : box.positions) {
                mesh.positions.push_back(position * vec3(width, thickness, width) + vec3(0, lift, 0));
                mesh.bounds.include(dvec3(mesh.positions.back()));
            }
            mesh.normals.insert(mesh.normals.end(), box.normals.begin(), box.normals.end());
        }
        Object body = glass(Shape::Box, dvec3(1));
        const Part part{.mesh = std::make_shared<const Mesh>(mesh),
                        .material = std::make_shared<const Material>(*body.material),
                        .transform = transform};
        body.model = {.path = "/slabs.glb", .model = std::make_shared<const Model>(Model{.parts = {part}})};
        body.rotation.x = 45;
        return body;
    }

    /// The metres of glass in such slabs, by how far they shift a spot behind them.
    static double thicknessSeenOf(std::vector<Object> objects)
    {
        objects.push_back(glowing(Shape::Sphere, {0, 0, -3}, dvec3(0.03)));
        const double shift =
            (16 - blotIn(pictureOf({.camera = squareOn(0.32), .objects = objects}, 32, 16)).middle.y) / 100;
        const double inside = std::asin(std::sin(pi / 4) / glassIndex);
        return shift * std::cos(inside) / std::sin(pi / 4 - inside);
    }

    static Light evenSky()
    {
        Light sky = lightAt(LightType::Sky);
        sky.cie = 5;
        sky.ground = 1;
        sky.skyIlluminance = 100 * pi;
        return sky;
    }

    /// 85 mm at f/1.4, focused at 2 m, with 2.4 mm of the sensor in the picture.
    static Camera portraitLens()
    {
        return {.position = dvec3(0),
                .target = {0, 0, -1},
                .fov = 2 * glm::degrees(std::atan(1.2 / 85)),
                .focus = 2,
                .lensRadius = 0.085 / 1.4 / 2};
    }

    /// In a picture of 48 pixels. On the sensor, the circle's diameter is f² / N × |d - s| / (d s).
    static double blurRadiusAt(double depth)
    {
        return 85 * 85 / 1.4 * std::abs(depth - 2) / (depth * 2000) / 2 * 48 / 2.4;
    }

private slots:
    void aPointsBlurCircleIsTheThinLenss()
    {
        for (const double depth : {1.4, 2.0, 3.0, 5.0}) {
            // Its own radius is two pixels.
            const double size = 4 * depth * 2.4 / 85 / 48;
            Scene scene{.camera = portraitLens(), .objects = {glowing(Shape::Sphere, {0, 0, -depth}, dvec3(size))}};
            const Blot blot = blotIn(pictureOf(scene, 48, 256));
            VERIFY_WITHIN_PERCENT(blot.radius, std::hypot(blurRadiusAt(depth), 2), 4);
            VERIFY_WITHIN_PERCENT(blot.sum, 100 * pi * 4, 4);
            scene.camera.focus.reset();
            VERIFY_WITHIN_PERCENT(blotIn(pictureOf(scene, 48, 16)).radius, 2, 6);
        }
    }

    void aTinyBulbIsAnEvenDiscWithAllItsLight()
    {
        for (const double depth : {1.4, 5.0}) {
            Scene scene{.camera = portraitLens(), .lights = {pointLight({0.001, 0.002, -depth}, 10)}};
            scene.lights[0].visible = true;
            scene.lights[0].radius = 0.0003;
            const Picture picture = pictureOf(scene, 48, 1);
            const double pixel = depth * 2.4 / 85 / 48;
            const double radius = blurRadiusAt(depth);
            VERIFY_WITHIN_PERCENT(blotIn(picture).radius, radius, 2);
            VERIFY_WITHIN_PERCENT(blotIn(picture).sum * pixel * pixel, 10, 3);
            for (int x = 20; x < 30; ++x)
                VERIFY_WITHIN_PERCENT(picture.at(x, 24).g, 10 / (pi * std::pow(radius * pixel, 2)), 4);

            // An edge just before the lens hides half of it.
            scene.lights[0].position = {0, 0, -depth};
            scene.objects = {matte(Shape::Box, {1, 1, 0.001}, {0.5, 0, -0.01}, 0)};
            VERIFY_WITHIN_PERCENT(blotIn(pictureOf(scene, 48, 1)).sum * pixel * pixel, 5, 5);
        }
    }

    void theFilterSmoothsABlurredEdgeAndKeepsASharpOne()
    {
        for (const double depth : {2.0, 4.0}) {
            const Scene scene{.camera = portraitLens(),
                              .objects = {matte(Shape::Box, {1, 1, 0.001}, {0.5, 0, -depth}, 0.3)},
                              .lights = {evenSky()}};
            const Picture picture = pictureOf(scene, 48, 32, true);
            for (int x = 0; x < 48; ++x) {
                // The part of the blur circle that lies past the edge.
                const double t = std::clamp((x - 23.5) / std::max(blurRadiusAt(depth), 0.1), -1.0, 1.0);
                const double covered = 0.5 + (std::asin(t) + t * std::sqrt(1 - t * t)) / pi;
                for (int y = 8; y < 40; ++y)
                    VERIFY_NEAR(picture.at(x, y).g, 100 - 70 * covered, 3);
            }
        }
    }

    void aSlabShiftsWhatIsBehindItAndAPaneDoesNot()
    {
        for (const double degrees : {0, 30, 60}) {
            Scene scene{.camera = squareOn(0.32),
                        .objects = {glowing(Shape::Sphere, {0, 0, -3}, dvec3(0.03)), glass(Shape::Box, {3, 0.2, 3})}};
            scene.objects[1].rotation.x = 90 - degrees;
            const double angle = glm::radians(degrees);
            const double inside = std::asin(std::sin(angle) / glassIndex);
            const double shift = 0.2 * std::sin(angle - inside) / std::cos(inside);
            // The face looks upwards, so rays are bent down, and what they meet seems higher.
            VERIFY_NEAR(blotIn(pictureOf(scene, 32, 16)).middle.y, 16 - 100 * shift, 0.1);
            scene.objects[1].material->specular = 0;
            VERIFY_NEAR(blotIn(pictureOf(scene, 32, 16)).middle.y, 16, 0.1);
            scene.objects[1].material->specular = 1;
            scene.objects[1].shape = Shape::Plane;
            VERIFY_NEAR(blotIn(pictureOf(scene, 32, 16)).middle.y, 16, 0.1);
        }
    }

    void aBallInvertsWhatIsBehindIt()
    {
        // A ray that enters a ball of radius 1 at that height turns by 2 (i - r), and passes the centre as closely.
        constexpr double height = 0.4;
        const double turn = 2 * (std::asin(height) - std::asin(height / glassIndex));
        const double below = 20 * std::tan(turn) - height / std::cos(turn);
        Light bulb = pointLight({0, -below, -20}, 100);
        bulb.radius = 0.6;
        for (const Scene& behind :
             {Scene{.objects = {glowing(Shape::Sphere, bulb.position, dvec3(1.2))}}, Scene{.lights = {bulb}},
              Scene{.lights = {areaLight(bulb.position, {0, 0, 1}, {1, 1}, 100)}}}) {
            Scene scene = behind;
            scene.camera = squareOn(1.2);
            scene.objects.push_back(glass(Shape::Sphere, dvec3(2)));
            const Blot blot = blotIn(pictureOf(scene, 48, 8));
            VERIFY_NEAR(blot.middle.x, 24, 0.2);
            VERIFY_NEAR(blot.middle.y, 24 - 40 * height, 0.4);
        }
    }

    void aSolidPassesItsFigureOnceHeadOn()
    {
        for (const Shape shape : {Shape::Box, Shape::Sphere}) {
            for (const double figure : {0.3, 0.9}) {
                Scene scene{.camera = squareOn(0.01),
                            .objects = {glass(shape, dvec3(1), figure), glowing(Shape::Box, {0, 0, -3}, {9, 9, 1})}};
                VERIFY_WITHIN_PERCENT(pictureOf(scene, 1, 256).at(0, 0).g, 100 * figure, 0.2);
                // A visible light is seen once, too.
                scene.objects.pop_back();
                scene.lights = {areaLight({0, 0, -3}, {0, 0, 1}, {2, 2}, 400 * pi)};
                scene.lights[0].visible = true;
                VERIFY_WITHIN_PERCENT(pictureOf(scene, 1, 256).at(0, 0).g, 100 * figure, 0.5);
            }
        }
    }

    void frostedGlassPassesItsFigureToo()
    {
        const Scene scene{
            .camera = squareOn(0.01),
            .objects = {glass(Shape::Box, {9, 9, 0.01}, 0.8, 0.8), glowing(Shape::Box, {0, 0, -1}, {99, 99, 1})}};
        VERIFY_WITHIN_PERCENT(pictureOf(scene, 1, 1024).at(0, 0).g, 80, 3);
    }

    void aWindowShowsNoLightThatIsNotVisible()
    {
        const Scene scene{.camera = squareOn(0.1),
                          .objects = {glass(Shape::Box, {2, 2, 0.01})},
                          .lights = {areaLight({0, 0, -3}, {0, 0, 1}, {2, 2}, 1000)}};
        QCOMPARE_LT(pictureOf(scene, 1, 16).at(0, 0).g, 0.01);
    }

    void solidsThatTouchAreOneBody()
    {
        VERIFY_NEAR(thicknessSeenOf({slabs({{-0.05F, 0.1F}}), slabs({{0.05F, 0.1F}})}), 0.2, 0.0029);
        VERIFY_NEAR(thicknessSeenOf({slabs({{-0.05F, 0.1F}, {0.05F, 0.1F}})}), 0.2, 0.0029);
    }

    void piecesThatOverlapAreOneBody()
    {
        for (const int turned : {0, 2, 6, 12}) {
            const Object body = slabs({{-0.025F, 0.15F}, {0.025F, 0.15F, 3, turned}});
            VERIFY_NEAR(thicknessSeenOf({body}), 0.2, 0.0029);
        }
    }

    void airBetweenSolidsStaysAirHoweverTheyAreWound()
    {
        for (const int turned : {0, 5, 8, 12}) {
            const Slab near{0.15F, 0.1F};
            const Slab far{-0.15F, 0.1F, 3, turned};
            VERIFY_NEAR(thicknessSeenOf({slabs({near, far})}), 0.2, 0.0029);
            VERIFY_NEAR(thicknessSeenOf({slabs({near}), slabs({far})}), 0.2, 0.0029);
        }
    }

    void aSkinWithinAnotherIsRoundAHollow()
    {
        for (const int outerTurned : {0, 12})
            for (const int innerTurned : {0, 7, 12})
                VERIFY_NEAR(thicknessSeenOf({slabs({{0, 0.3F, 3, outerTurned}, {0, 0.1F, 2.8F, innerTurned}})}), 0.2,
                            0.0029);
    }

    void aMirroredSolidBendsAlike()
    {
        const Object body = slabs({{0.15F, 0.1F}, {-0.15F, 0.1F}}, glm::scale(dmat4(1), dvec3(-1, 1, 1)));
        VERIFY_NEAR(thicknessSeenOf({body}), 0.2, 0.0029);
    }

    void aBlocksSideReflectsTotally()
    {
        // In at the front at 30°, off the top from within, and out at the back: mirrored, and dimmed as by a slab.
        Scene scene{.camera = {.position = {0, 0.35 - 2 * std::tan(pi / 6), 2.5}, .target = {0, 0.35, 0.5}, .fov = 0.1},
                    .objects = {glass(Shape::Box, dvec3(1), 0.918), glowing(Shape::Box, {0, -1.2, -3}, {1, 1, 0.01})}};
        VERIFY_WITHIN_PERCENT(pictureOf(scene, 1, 256).at(0, 0).g, 91.6, 1);
    }

    void clearGlassIsLostInAnEvenSky()
    {
        // What it does not pass it reflects, at every angle.
        for (const double roughness : {0.0, 0.3}) {
            const Scene scene{.camera = squareOn(1),
                              .objects = {glass(Shape::Sphere, dvec3(1), 0.918, roughness)},
                              .lights = {evenSky()}};
            const Picture picture = pictureOf(scene, 9, 128);
            for (int x = 1; x < 8; ++x)
                VERIFY_WITHIN_PERCENT(picture.at(x, 4).g, 100, 4);
        }
    }

    void roughnessFrostsIt()
    {
        // Each face turns a ray by (n - 1) times its facet's slope, and GGX's median slope is its alpha.
        Scene scene{.camera = squareOn(0.001),
                    .objects = {glass(Shape::Box, {1, 1, 0.01}), glowing(Shape::Cylinder, {0, 0, -1}, {1, 0.001, 1})}};
        scene.objects[1].rotation.x = 90;
        for (const double roughness : {0.15, 0.3}) {
            scene.objects[0].material->roughness = roughness;
            const double oneFace = (glassIndex - 1) * roughness * roughness;
            const auto seenWithin = [&](double radius) {
                scene.objects[1].size = {2 * radius, 0.001, 2 * radius};
                return pictureOf(scene, 1, 256).at(0, 0).g / 90;
            };
            // Two faces scatter more than one does, and about twice as much at most.
            QCOMPARE_LT(seenWithin(oneFace), 0.5);
            QCOMPARE_GT(seenWithin(2.5 * oneFace), 0.5);
        }
    }

    void curvedPolishStillThrowsAllItsLight()
    {
        // In a shut room all the flux that the walls do not absorb comes back to them: E = flux / (area (1 - ρ)).
        Scene scene{.camera = {.position = {0, 0, 0.7}, .target = {0, 0, 2}, .fov = 100},
                    .objects = {matte(Shape::Sphere, dvec3(4), {}, 0.5), shapeAt(Shape::Sphere, {}, dvec3(1))},
                    .lights = {spotLight({0, 1.5, 0}, {0, -1, 0}, 1000, 19)}};
        scene.objects[1].material = Material{.color = dvec3(1), .roughness = 0.1, .metallic = 1};
        double sum = 0;
        for (const dvec3& way : {dvec3(1, 0, 0), {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
            // The six faces of a cube, from just off the ball, weighed by the wall that each pixel shows.
            scene.camera = {.position = dvec3(0), .target = way, .up = {way.y, way.z, way.x}, .fov = 90};
            scene.camera.cut = 0.95 * way;
            scene.camera.cutFaces = -way;
            const Picture picture = pictureOf(scene, 12, 32);
            for (int i = 0; i < 144; ++i) {
                const dvec2 at = (dvec2(i % 12, i / 12) - 5.5) / 6.0;
                sum += picture.pixels[i].g / 36 / std::pow(1 + dot(at, at), 1.5);
            }
        }
        VERIFY_WITHIN_PERCENT(sum / (4 * pi), lumensOf(scene.lights[0]) / (16 * pi * 0.5) * 0.5 / pi, 3);
    }
};

QTEST_GUILESS_MAIN(OpticsTest)
#include "optics_test.moc"
