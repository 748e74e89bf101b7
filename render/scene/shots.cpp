#include "render/scene/shots.h"

#include "render/scene/error.h"
#include "render/scene/limits.h"
#include "render/scene/names.h"
#include "render/scene/property_row.h"
#include "render/scene/rounding.h"

namespace lampwright {
namespace {

constexpr Range focalLengthRange{1, 10'000};
constexpr Range sensorRange{1, 1000};
constexpr Range shutterRange{1e-9, 1e6};

Aim levelSight(const dvec3& sight)
{
    return aimOf(sight, cross(sight, dvec3(0, 1, 0)));
}

} // namespace

template <>
const std::vector<Property<NamedCamera>>& propertiesOf()
{
    using enum PropertyKind;
    const auto row = [](auto member, const PropertyInfo& info) { return propertyRow<NamedCamera>(member, info); };
    static const std::vector<Property<NamedCamera>> table = {
        row(&NamedCamera::name, {"name", "Name", Text, "", {}, "What --camera calls it."}),
        row(&NamedCamera::position, {"position", "Position", Vector, "m", {}, "Where its lens is."}),
        row(&NamedCamera::target, {"target", "Target", Vector, "m", {}, "What is in the middle of its frame."}),
        row(&NamedCamera::roll, {"roll", "Roll", Number, "°", {}, "From level, clockwise as seen from behind it."}),
        row(&NamedCamera::focalLength,
            {"focalLength", "Focal length", Number, "mm", focalLengthRange, "A longer lens shows less."}),
        row(&NamedCamera::sensor, {"sensor", "Sensor", Pair, "mm", sensorRange, "The frame's width and height."}),
        row(&NamedCamera::fNumber,
            {"fNumber", "Aperture", Number, "f/", {0.1, 1000}, "A higher f-number is darker, with more in focus."}),
        row(&NamedCamera::shutter,
            {"shutter", "Shutter", Number, "s", shutterRange, "Absent, the exposure is metered from the picture."}),
        row(&NamedCamera::iso, {"iso", "ISO", Number, "ISO", {0.1, 1e7}, "Twice the ISO is one stop brighter."}),
        row(&NamedCamera::focus,
            {"focus", "Focus", Number, "m", positiveRange, "The depth that is sharp in traced pictures; absent, all."}),
        row(&NamedCamera::whiteBalance, {"whiteBalance",
                                         "White balance",
                                         Number,
                                         "K",
                                         {2500, 12000},
                                         "The colour temperature that looks white. It changes no reading."}),
    };
    return table;
}

Camera cameraOf(const NamedCamera& camera)
{
    return {.position = camera.position,
            .target = camera.target,
            .up = camera.roll == 0 ? dvec3(0, 1, 0) : aimOf(camera).up,
            .fov = glm::degrees(2 * std::atan(camera.sensor.y / (2 * camera.focalLength))),
            .exposure = exposureOf(camera),
            .whiteBalance = camera.whiteBalance,
            .focus = camera.focus,
            .lensRadius = camera.focalLength / 1000 / camera.fNumber / 2,
            .shutter = camera.shutter};
}

Aim aimOf(const NamedCamera& camera)
{
    const Aim level = levelSight(camera.target - camera.position);
    const double roll = glm::radians(camera.roll);
    return aimOf(level.direction, std::cos(roll) * level.across - std::sin(roll) * level.up);
}

std::optional<double> exposureOf(const NamedCamera& camera)
{
    if (!camera.shutter)
        return {};
    return std::log2(camera.fNumber * camera.fNumber / *camera.shutter * 100 / camera.iso);
}

double shutterFor(const NamedCamera& camera, double exposure)
{
    const double seconds = camera.fNumber * camera.fNumber * 100 / camera.iso / std::exp2(exposure);
    return std::clamp(seconds, shutterRange.min, shutterRange.max);
}

dvec2 sharpDepthsOf(const NamedCamera& camera)
{
    if (!camera.focus)
        return {0, infinity};
    // As the tracer's lens blurs: a point at depth d spreads over opening × f × |1/d - 1/focus| of the sensor.
    const double blur = length(camera.sensor) / 1500;
    const double perMetre = 1000 * blur * camera.fNumber / (camera.focalLength * camera.focalLength);
    const double sharp = 1 / *camera.focus;
    return {1 / (sharp + perMetre), sharp > perMetre ? 1 / (sharp - perMetre) : infinity};
}

void setPose(NamedCamera& camera, const Camera& view)
{
    const Aim level = levelSight(view.target - view.position);
    const dvec3 up = Projection(view, dvec2(1)).aim.up;
    camera.position = view.position;
    camera.target = view.target;
    camera.roll = roundedToStep(glm::degrees(std::atan2(dot(up, level.across), dot(up, level.up))), 1e-6);
}

NamedCamera namedCameraOf(const Camera& view, double aspect)
{
    NamedCamera camera;
    camera.name = "Camera";
    setPose(camera, view);
    const dvec2 frame = 36.0 * (aspect >= 1 ? dvec2(1, 1 / aspect) : dvec2(aspect, 1));
    camera.sensor = clamp(withoutNoise(frame), sensorRange.min, sensorRange.max);
    const double focalLength = camera.sensor.y / (2 * std::tan(glm::radians(view.fov / 2)));
    camera.focalLength = std::clamp(withoutNoise(focalLength), focalLengthRange.min, focalLengthRange.max);
    camera.whiteBalance = view.whiteBalance;
    if (view.exposure)
        camera.shutter = shutterFor(camera, *view.exposure);
    return camera;
}

ivec2 pictureSizeOf(const NamedCamera& camera, int shorterSide)
{
    const dvec2 shape = camera.sensor / std::min(camera.sensor.x, camera.sensor.y);
    const double longer = std::max(shape.x, shape.y);
    const double most = std::min(limits::imageSide / longer, std::sqrt(limits::picturePixels / longer) - 1);
    return ivec2(round(shape * std::min<double>(shorterSide, std::floor(most))));
}

const NamedCamera& cameraNamed(const Scene& scene, const QString& name)
{
    QStringList names;
    for (const NamedCamera& camera : scene.cameras) {
        if (camera.name == name)
            return camera;
        names << '"' + camera.name + '"';
    }
    throw Error(QString("there is no camera \"%1\"; %2")
                    .arg(name, names.isEmpty() ? "the scene has no named cameras"
                                               : "the scene's cameras are " + names.join(", ")));
}

QString workingViewNameOf(const Scene& scene)
{
    return uniqueName(scene.cameras.empty() ? "Camera" : "Working view", namesOf(scene.cameras));
}

QString shutterText(double seconds)
{
    constexpr double longestFraction = 0.26;
    if (seconds > longestFraction)
        return QString("%L1 s").arg(roundedToDigits(seconds, 3));
    const double parts = 1 / seconds;
    return QString("1/%1 s").arg(QString::number(roundedToStep(parts, parts < 10 ? 0.1 : 1), 'g', 12));
}

QString apertureText(double fNumber)
{
    return QString("f/%L1").arg(roundedToDigits(fNumber, 3));
}

QString settingsText(const NamedCamera& camera)
{
    return QString("%L1 mm, %2, %3, ISO %4")
        .arg(roundedToStep(camera.focalLength, 0.1))
        .arg(apertureText(camera.fNumber), camera.shutter ? shutterText(*camera.shutter) : "auto shutter")
        .arg(camera.iso, 0, 'g', 8);
}

} // namespace lampwright
