#include "tests/render/stage.h"

#include "render/scene/color.h"

#include <QTest>

namespace lampwright::test {

Scene floorScene(const std::vector<Light>& lights, double floorSize)
{
    Scene scene;
    scene.objects = {shapeAt(Shape::Plane, dvec3(0), dvec3(floorSize))};
    scene.objects[0].material = Material{.specular = 0};
    scene.lights = lights;
    return scene;
}

Scene stillLife()
{
    Scene scene = floorScene({}, 12);
    scene.objects.push_back(shapeAt(Shape::Box, {-1, 0.5, 0}, dvec3(1)));
    scene.objects.push_back(shapeAt(Shape::Sphere, {1, 0.6, 0.5}, dvec3(1.2)));
    scene.objects.back().material = Material{.color = {0.7, 0.3, 0.2}, .roughness = 0.35};
    scene.camera = {.position = {1, 3, 5}, .target = {0, 0.4, 0}, .exposure = 6};
    return scene;
}

double worstDifference(const Picture& a, const Picture& b, double floor)
{
    double worst = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i) {
        const dvec3 error = abs(dvec3(a.pixels[i] - b.pixels.at(i))) / max(dvec3(b.pixels[i]), floor);
        if (any(isnan(error)))
            return infinity;
        worst = std::max({worst, error.r, error.g, error.b});
    }
    return worst;
}

void Stage::draw(const FrameRequest& request, FrameQuality quality)
{
    m_renderer.setRequest(request);
    m_renderer.draft();
    while (quality == FrameQuality::Refined && m_renderer.refine()) {
    }
}

Picture Stage::picture(const FrameRequest& request, FrameQuality quality)
{
    draw(request, quality);
    if (const size_t faults = m_renderer.countFaults(); faults > 0)
        QTest::qFail(qPrintable(QString("a light's share is not a number at %1 pixels").arg(faults)), __FILE__,
                     __LINE__);
    return m_renderer.picture();
}

vec3 Stage::valueAt(Scene scene, const dvec3& point, View view, FrameQuality quality, const dvec3& eyeOffset)
{
    scene.camera = {.position = point + eyeOffset, .target = point, .fov = 10};
    return picture({scene, {33, 33}, view}, quality).at(16, 16);
}

double Stage::luxAt(const Scene& scene, const dvec3& point, FrameQuality quality)
{
    return luminance(valueAt(scene, point, View::Lux, quality));
}

void addQualityRows()
{
    QTest::addColumn<FrameQuality>("quality");
    QTest::newRow("draft") << FrameQuality::Draft;
    QTest::newRow("refined") << FrameQuality::Refined;
}

} // namespace lampwright::test
