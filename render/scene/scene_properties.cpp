#include "render/scene/property_row.h"
#include "render/scene/scene.h"

namespace lampwright {

template <>
const std::vector<Property<Scene>>& propertiesOf()
{
    using enum PropertyKind;
    static const std::vector<Property<Scene>> table = {
        propertyRow<Scene>(&Scene::shading,
                           {"shading", "Shading", Choice, "", {}, "The viewport's model.", {"physical", "classic"}}),
        propertyRow<Scene>(&Scene::attenuation, {"attenuation", "Attenuation", Direction, "", lengthRange,
                                                 "Classic points and spots divide by c0 + c1·d + c2·d²."}),
    };
    return table;
}

template <>
const std::vector<Property<Ambient>>& propertiesOf()
{
    using enum PropertyKind;
    const auto row = [](auto member, const PropertyInfo& info) { return propertyRow<Ambient>(member, info); };
    static const std::vector<Property<Ambient>> table = {
        row(&Ambient::color, {"color", "Colour", Color, "", {0, 1e6}, "The fill's tint."}),
        row(&Ambient::illuminance,
            {"illuminance", "Illuminance", Number, "lx", amountRange, "A flat fill that no meter counts."}),
    };
    return table;
}

template <>
const std::vector<Property<Haze>>& propertiesOf()
{
    using enum PropertyKind;
    const auto row = [](auto member, const PropertyInfo& info) { return propertyRow<Haze>(member, info); };
    static const std::vector<Property<Haze>> table = {
        row(&Haze::density, {"density", "Density", Number, "/m", fractionRange,
                             "Shows the beams: 0.01 is a light haze, and 0.1 smoke. Meters read as in clear air."}),
        row(&Haze::forward, {"forward",
                             "Forward",
                             Number,
                             "",
                             {-0.9, 0.9},
                             "How much brighter beams look as they turn towards the camera."}),
        row(&Haze::position, {"position", "Centre", Vector, "m", {}, "Of the box that the haze fills."}),
        row(&Haze::size, {"size", "Size", Vector, "m", positiveRange, "Of the box that the haze fills."}),
    };
    return table;
}

template <>
const std::vector<Property<Camera>>& propertiesOf()
{
    using enum PropertyKind;
    const auto row = [](auto member, const PropertyInfo& info) { return propertyRow<Camera>(member, info); };
    static const std::vector<Property<Camera>> table = {
        row(&Camera::position, {"position", "Position", Vector, "m", {}, "Where the camera is."}),
        row(&Camera::target, {"target", "Target", Vector, "m", {}, "What it looks at and orbits."}),
        row(&Camera::up, {"up", "Up", Direction, "", {}, "Towards the top of the picture."}),
        row(&Camera::fov, {"fov", "Field of view", Number, "°", {0, 179, true}, "Vertical."}),
        row(&Camera::orthographic, {"orthographic", "Orthographic", Switch, "", {}, "Draws without perspective."}),
        row(&Camera::cut, {"cut",
                           "Cut through",
                           Vector,
                           "m",
                           {},
                           "What lies between this point's plane and the camera is not seen."}),
        row(&Camera::cutFaces, {"cutFaces", "Cut faces", Direction, "", {}, "The side of the cut that is taken away."}),
        row(&Camera::exposure,
            {"exposure", "Exposure", Number, "EV", {-40, 40}, "EV100; higher is darker. Metered when absent."}),
        row(&Camera::whiteBalance, {"whiteBalance",
                                    "White balance",
                                    Number,
                                    "K",
                                    {2500, 12000},
                                    "The colour temperature that looks white. It changes no reading."}),
    };
    return table;
}

template <>
const std::vector<Property<Meter>>& propertiesOf()
{
    using enum PropertyKind;
    const auto row = [](auto member, const PropertyInfo& info, bool (*appliesTo)(const Meter&) = nullptr) {
        return propertyRow<Meter>(member, info, appliesTo);
    };
    static const std::vector<Property<Meter>> table = {
        row(&Meter::name, {"name", "Name", Text, "", {}, "Shown with its readings."}),
        row(&Meter::kind, {"kind",
                           "Kind",
                           Choice,
                           "",
                           {},
                           "Lux on a plane or on a face from all round, or an eye's glare.",
                           {"plane", "cylindrical", "glare"}}),
        row(&Meter::position, {"position", "Position", Vector, "m", {}, "The meter's centre."}),
        row(&Meter::direction, {"direction", "Direction", Direction, "", {}, "The way it faces."}),
        row(&Meter::across, {"across", "Across", Direction, "", {}, "The grid's width edge."}),
        row(&Meter::size, {"size", "Size", Pair, "m", lengthRange, "The grid's width and height; absent, one point."}),
        row(&Meter::points, {"points", "Points", Counts, "", {1, 1e6}, "Cells each way; absent, standard spacing."}),
        row(&Meter::maintenance,
            {"maintenance",
             "Maintenance",
             Number,
             "",
             {0, 1, true},
             "The part of the light that is left after ageing and dirt. In a room, it is the room's."}),
        row(&Meter::task, {"task", "Task area", Switch, "", {}, "Its room checks it, and the band of 0.5 m round it."},
            [](const Meter& meter) { return meter.kind == MeterKind::Plane; }),
        row(&Meter::against, {"against", "Against", Text, "", {}, "The meter on the shadow side, for a ratio."}),
    };
    return table;
}

template <>
const std::vector<Property<MeterTarget>>& propertiesOf()
{
    using enum PropertyKind;
    const auto row = [](auto member, const PropertyInfo& info) { return propertyRow<MeterTarget>(member, info); };
    static const std::vector<Property<MeterTarget>> table = {
        row(&MeterTarget::lux, {"lux", "Mean", Number, "lx", amountRange, "The least mean illuminance."}),
        row(&MeterTarget::uniformity, {"uniformity", "Uniformity", Number, "", fractionRange, "The least min / mean."}),
        row(&MeterTarget::ugr, {"ugr", "UGR", Number, "", {0, 100}, "The most glare, for a glare meter."}),
    };
    return table;
}

template <>
const std::vector<Property<Cue>>& propertiesOf()
{
    using enum PropertyKind;
    const auto row = [](auto member, const PropertyInfo& info) { return propertyRow<Cue>(member, info); };
    static const std::vector<Property<Cue>> table = {
        row(&Cue::name, {"name", "Name", Text, "", {}, "Shown on the timeline."}),
        row(&Cue::time, {"time", "Time", Number, "s", {0, 1e6}, "When the cue starts."}),
        row(&Cue::fade, {"fade", "Fade", Number, "s", {0, 1e6}, "How long its changes take."}),
    };
    return table;
}

template <>
const std::vector<Property<Look>>& propertiesOf()
{
    static const std::vector<Property<Look>> table = {
        propertyRow<Look>(&Look::name, {"name", "Name", PropertyKind::Text, "", {}, "What --look calls it."})};
    return table;
}

template <>
const std::vector<Property<Variant>>& propertiesOf()
{
    static const std::vector<Property<Variant>> table = {
        propertyRow<Variant>(&Variant::name, {"name", "Name", PropertyKind::Text, "", {}, "Heads its column."})};
    return table;
}

} // namespace lampwright
