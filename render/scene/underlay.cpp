#include "render/scene/underlay.h"

#include "render/scene/drawing.h"
#include "render/scene/property_row.h"

namespace lampwright {

template <>
const std::vector<Property<Underlay>>& propertiesOf()
{
    using enum PropertyKind;
    const auto row = [](auto member, const PropertyInfo& info) { return propertyRow<Underlay>(member, info); };
    static const std::vector<Property<Underlay>> table = {
        row(&Underlay::name, {"name", "Name", Text, "", {}, "Shown in the outliner."}),
        row(&Underlay::file, {"file", "File", FloorPlan, "", {}, "A DXF drawing, or a picture of a plan."}),
        row(&Underlay::enabled, {"enabled", "Enabled", Switch, "", {}, "When off, it is neither shown nor searched."}),
        row(&Underlay::position,
            {"position", "Position", Vector, "m", {}, "Of a drawing's origin, or a picture's top left corner."}),
        row(&Underlay::rotation, {"rotation", "Rotation", Number, "°", {}, "Anticlockwise, seen from above."}),
        row(&Underlay::scale,
            {"scale", "Unit", Number, "m", positiveRange, "The length of a drawing's unit, or of a picture's pixel."}),
    };
    return table;
}

UnderlayFrame::UnderlayFrame(const Underlay& underlay)
    : m_origin(onPlan(underlay.position)),
      m_axis(underlay.scale *
             dvec2(std::cos(glm::radians(underlay.rotation)), -std::sin(glm::radians(underlay.rotation))))
{
}

dvec2 UnderlayFrame::toOwn(const dvec2& point) const
{
    return dvec2(dot(point - m_origin, m_axis), crossOf(m_axis, point - m_origin)) / dot(m_axis, m_axis);
}

std::array<dvec3, 4> cornersOf(const Underlay& underlay)
{
    const FileLink& file = underlay.file;
    const dvec2 pixels = file.image ? dvec2(file.image->width(), file.image->height()) : dvec2(0);
    const UnderlayFrame frame(underlay);
    std::array<dvec3, 4> corners{};
    std::ranges::transform(
        file.drawing ? rectangleBetween(file.drawing->low, file.drawing->high) : rectangleBetween({0, 0}, pixels),
        corners.begin(), [&](const dvec2& corner) { return atHeight(frame.toPlan(corner), underlay.position.y); });
    return corners;
}

Box boundsOf(const Underlay& underlay)
{
    Box box;
    for (const dvec3& corner : cornersOf(underlay))
        box.include(corner);
    return box;
}

Underlay scaledAbout(Underlay underlay, const dvec2& fixed, double factor)
{
    underlay.position = atHeight(fixed + factor * (onPlan(underlay.position) - fixed), underlay.position.y);
    underlay.scale *= factor;
    return underlay;
}

} // namespace lampwright
