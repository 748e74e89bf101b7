#include "render/scene/layout.h"
#include "render/scene/limits.h"
#include "render/scene/property_row.h"

namespace lampwright {
namespace {

template <LayoutShape... Shapes>
bool hasShape(const Layout& layout)
{
    return ((layout.shape == Shapes) || ...);
}

} // namespace

template <>
const std::vector<Property<Layout>>& propertiesOf()
{
    using enum PropertyKind;
    using enum LayoutShape;
    const auto row = [](auto member, const PropertyInfo& info, bool (*appliesTo)(const Layout&) = nullptr) {
        return propertyRow<Layout>(member, info, appliesTo);
    };
    constexpr Range countRange{.min = 1, .max = limits::lights, .whole = true};
    constexpr Range ratingRange{0, 1e6};
    constexpr auto isPattern = hasShape<Line, Grid, Ring>;
    static const std::vector<Property<Layout>> table = {
        row(&Layout::name, {"name", "Name", Text, "", {}, "Also names the group of its lights."}),
        row(&Layout::shape,
            {"shape", "Shape", Choice, "", {}, "How its lights stand.", {"line", "grid", "ring", "path"}}),
        row(&Layout::count, {"count", "Lights", Number, "", countRange, "How many."}, hasShape<Line, Ring>),
        row(&Layout::counts, {"count", "Lights", Counts, "", countRange, "Columns and rows."}, hasShape<Grid>),
        row(&Layout::spacing, {"spacing", "Spacing", Number, "m", positiveRange, "From centre to centre."},
            hasShape<Line>),
        row(&Layout::pitch, {"spacing", "Spacing", Pair, "m", positiveRange, "Of the columns and of the rows."},
            hasShape<Grid>),
        row(&Layout::radius, {"radius", "Radius", Number, "m", positiveRange, "From the centre to each light."},
            hasShape<Ring>),
        row(&Layout::arc,
            {"arc", "Arc", Number, "°", {0, 360, true}, "From the first light to the last; 360 closes it."},
            hasShape<Ring>),
        row(&Layout::position, {"position", "Centre", Vector, "m", {}, "The middle of the layout."}, isPattern),
        row(&Layout::direction, {"direction", "Faces", Direction, "", {}, "The way its plane faces."}, isPattern),
        row(&Layout::across,
            {"across", "Across", Direction, "", {}, "Along a line or a grid's rows; towards a ring's first light."},
            isPattern),
        row(&Layout::target, {"target", "Aim at", Vector, "m", {}, "The point that all its lights shine at."},
            isPattern),
        row(&Layout::lumensPerMetre,
            {"lumensPerMetre", "Output", Number, "lm/m", ratingRange, "The flux of each metre of the strip."},
            hasShape<Strip>),
        row(&Layout::wattsPerMetre,
            {"wattsPerMetre", "Load", Number, "W/m", ratingRange, "The power that each metre draws."}, hasShape<Strip>),
    };
    return table;
}

} // namespace lampwright
