#include "render/raster/still.h"
#include "render/scene/color.h"
#include "render/trace/traced_picture.h"
#include "tests/render/stage.h"
#include "tests/support/compare.h"
#include "tests/support/daylight.h"

using namespace lampwright;
using namespace lampwright::test;

namespace {

double meanOf(const Picture& picture)
{
    double sum = 0;
    for (const vec3& pixel : picture.pixels)
        sum += luminance(pixel);
    return sum / static_cast<double>(picture.pixels.size());
}

} // namespace

class ViewportSkyTest : public QObject {
    Q_OBJECT

private slots:
    void lightsAFloorWithOrWithoutBounce()
    {
        Light sky = cieSkyLight(12, 30);
        sky.sunlight = 20'000;
        FrameRequest request{.scene = floorScene({sky}), .size = {64, 48}, .view = View::Lux};
        request.scene.camera = {.position = {0, 2, 0.5}};
        VERIFY_WITHIN_PERCENT(meanOf(StillRenderer().render(request).picture), 20'000, 1);
        for (const bool bounce : {false, true}) {
            request.bounce = bounce;
            VERIFY_WITHIN_PERCENT(meanOf(m_stage.picture(request, FrameQuality::Draft)), 20'000, 2);
            VERIFY_WITHIN_PERCENT(meanOf(m_stage.picture(request, FrameQuality::Refined)), 20'000, 1);
        }
    }

    void showsAsBackgroundAndInMirrors()
    {
        Light sky = imageSkyLight(panoramaPicture({256, 128}, [](const dvec3& way) { return vec3(2.0 + way); }));
        FrameRequest request{
            .scene = {.camera = {.position = dvec3(0), .target = {0, 0, -1}, .fov = 90}, .lights = {sky}},
            .size = {65, 65},
            .bounce = true};
        const auto seenAt = [&](int x, int y) { return m_stage.picture(request, FrameQuality::Refined).at(x, y); };
        VERIFY_WITHIN_PERCENT(seenAt(32, 32).b, 1000, 0.5);
        VERIFY_WITHIN_PERCENT(seenAt(64, 32).r, 2702, 0.5);
        VERIFY_WITHIN_PERCENT(seenAt(32, 0).g, 2702, 0.5);
        request.scene.lights[0].north = 90; // What was at -X comes to -Z.
        VERIFY_WITHIN_PERCENT(seenAt(32, 32).r, 1000, 0.5);
        request.scene.lights[0].isBackground = false;
        QCOMPARE(seenAt(32, 32), vec3(0));
        request.scene.objects = {
            rectangleBetween({-2, -2, -1}, {2, 2, -1}, {.color = dvec3(1), .roughness = 0, .metallic = 1})};
        VERIFY_WITHIN_PERCENT(seenAt(32, 32).r, 3000, 1);
    }

    void lightsARoomAsTheTracerDoes()
    {
        FrameRequest request{.scene = {.camera = {.position = {3.5, 1.5, 4.5}, .target = {1, 0.8, 0}, .fov = 60},
                                       .objects = boxWithHole({4, 3, 5}, {1, 1, 5}, {2.5, 2.2, 5}, 0.6),
                                       .lights = {cieSkyLight(16)}},
                             .size = {128, 96},
                             .bounce = true};
        TracedPicture traced(request.scene, request.size, View::Lit);
        traced.refine(32);
        VERIFY_WITHIN_PERCENT(meanOf(m_stage.picture(request, FrameQuality::Draft)), meanOf(traced.picture()), 12);
        VERIFY_WITHIN_PERCENT(meanOf(m_stage.picture(request, FrameQuality::Refined)), meanOf(traced.picture()), 3);
    }

private:
    Stage m_stage;
};

QTEST_MAIN(ViewportSkyTest)
#include "viewport_sky_test.moc"
