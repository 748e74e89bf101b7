#include "render/report/cover_view.h"

#include "render/lights/outline.h"
#include "render/lights/traits.h"
#include "render/rays/parallel.h"
#include "render/report/plan.h"
#include "render/report/sheet.h"
#include "render/scene/bearing.h"
#include "render/scene/color.h"
#include "render/scene/shots.h"
#include "render/scene/surfaces.h"
#include "render/trace/traced_still.h"

namespace lampwright {
namespace {

/// Over the storey that has the most lights, from the side that the project's camera is on.
Camera cutAwayCamera(const Scene& scene, double aspect)
{
    const std::vector<Storey> storeys = storeysOf(scene.rooms);
    const Storey& shown = *std::ranges::max_element(storeys, {}, [&](const Storey& storey) {
        return std::ranges::count_if(scene.lights, [&](const Light& light) {
            return light.enabled && light.position.y > storey.floor && light.position.y < storey.ceiling + floorSlack;
        });
    });
    Box box;
    double ceiling = infinity;
    for (const Id id : shown.rooms) {
        const Room& room = *findById(scene.rooms, id);
        box.include(boundsOf(room));
        ceiling = std::min(ceiling, room.floor + 0.9 * room.height);
    }
    const dvec3 towardsEye = vectorOf({bearingOf(scene.camera.position - scene.camera.target).azimuth, 60});
    return framed({.position = towardsEye, .fov = 30, .cut = atHeight(onPlan(box.centre()), ceiling)}, box, aspect);
}

/// As an eye in the rooms adapts to their lamps. Light adds up, so tinting every light tints the picture.
void balanceWhite(std::vector<Light>& lights)
{
    dvec3 white(0);
    for (const Light& light : lights)
        if (light.enabled && traitsOf(light).hasPosition)
            white += light.dimmer * lumensOf(light) * tintOf({.temperature = light.temperature});
    if (luminance(white) <= 0)
        return;
    // Adaptation is never complete, and warm light should still look warm.
    const dvec3 gain = pow(max(white / luminance(white), 0.1), dvec3(-0.75));
    for (Light& light : lights)
        light.color *= gain;
}

/// Sets the rooms off as a model on paper: the void is pale, and the unlit backs of walls are grey.
void paintSurroundings(QImage& image, const Scene& scene)
{
    const std::shared_ptr<const RayScene> rays = RayScene::of(surfacesOf(scene));
    const Projection projection(scene.camera, dvec2(image.width(), image.height()));
    image.convertTo(QImage::Format_RGB32);
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    const auto channelsOf = [](const QColor& color) { return dvec3(color.red(), color.green(), color.blue()); };
    tbb::parallel_for(0, image.width() * image.height(), [&](int i) {
        const dvec3 traced = channelsOf(QColor::fromRgb(pixels[i]));
        dvec3 sum(0);
        for (const dvec2& within : {dvec2(0.375, 0.125), {0.875, 0.375}, {0.625, 0.875}, {0.125, 0.625}}) {
            const Ray sight = projection.sightThrough(dvec2(ivec2(i % image.width(), i / image.width())) + within);
            const Hit hit = rays->intersect({vec3(sight.origin - rays->origin()), vec3(sight.direction)}, Sight::Light);
            sum += hit ? 255.0 - (255.0 - traced) * (1.0 - 0.7 * channelsOf(ink::wall) / 255.0) : channelsOf(ink::wash);
        }
        const glm::ivec3 mean(round(sum / 4.0));
        pixels[i] = qRgb(mean.r, mean.g, mean.b);
    });
}

/// The tops of the walls, and the luminaires that went with the ceilings.
void drawWhatIsCut(QImage& image, const Scene& scene)
{
    const Projection projection(scene.camera, dvec2(image.width(), image.height()));
    const auto seen = [&](const std::vector<dvec3>& points) {
        QPolygonF outline;
        for (const dvec3& point : points)
            if (const std::optional<dvec2> pixel = projection.pixelOf(point))
                outline << pointOf(*pixel);
        return outline;
    };
    const double metre = 1 / projection.pixelSize(projection.depthOf(*scene.camera.cut));
    const double height = scene.camera.cut->y;
    const auto isCut = [&](const Room* room) { return room && room->floor < height && room->ceiling() > height; };
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(ink::wall, std::max(0.07 * metre, 1.0), Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    for (const Room& room : scene.rooms) {
        std::vector<dvec3> top(room.outline.size());
        std::ranges::transform(room.outline, top.begin(),
                               [&](const dvec2& corner) { return atHeight(corner, height); });
        if (isCut(&room))
            painter.drawPolygon(seen(top));
    }
    const QColor glow(0xff, 0xfb, 0xe8);
    painter.setPen(QPen(glow, std::max(0.02 * metre, 1.0)));
    painter.setBrush(glow);
    for (const Light& light : scene.lights)
        if (weightOf(light) != dvec3(0) && light.position.y > height && isCut(roomAt(scene.rooms, light.position)))
            painter.drawPolygon(seen(outlineOf(emitterOf(light), -projection.aim.direction)));
}

} // namespace

const NamedCamera* coverCameraOf(const Scene& scene, const ReportOptions& options)
{
    if (!options.camera)
        return scene.cameras.empty() ? nullptr : &scene.cameras.front();
    return options.camera->isEmpty() ? nullptr : &cameraNamed(scene, *options.camera);
}

CoverView coverViewOf(const Scene& scene, const ReportOptions& options, const Progress& progress)
{
    const auto traced = [&](const Scene& shot, const ivec2& size) {
        return tracedStill(shot, size, View::Lit, {options.pictureSamples, options.measuring.bounces}, progress).image;
    };
    if (const NamedCamera* camera = coverCameraOf(scene, options)) {
        Scene shot = scene;
        shot.camera = cameraOf(*camera);
        const dvec2 fitted = camera->sensor / largestOf(dvec3(camera->sensor / dvec2(options.pictureSize), 0));
        return {traced(shot, max(ivec2(round(fitted)), 1)),
                QString("The shot “%1”, path-traced: %2.").arg(camera->name, settingsText(*camera))};
    }
    const Room* around = roomAt(scene.rooms, scene.camera.position);
    const bool isInside = around && depthIn(around->outline, onPlan(scene.camera.position)) > 0.05;
    if (scene.rooms.empty() || isInside)
        return {traced(scene, options.pictureSize), "The view from the project's camera, path-traced."};

    Scene shot = scene;
    shot.camera = cutAwayCamera(scene, static_cast<double>(options.pictureSize.x) / options.pictureSize.y);
    balanceWhite(shot.lights);
    QImage image = traced(shot, options.pictureSize);
    paintSurroundings(image, shot);
    drawWhatIsCut(image, shot);
    return {image, "The rooms from above, path-traced. The ceilings are hidden but still reflect, and their luminaires "
                   "are drawn in."};
}

} // namespace lampwright
