#pragma once

#include "render/scene/file_link.h"
#include "render/scene/item.h"
#include "render/scene/polygon.h"

namespace lampwright {

/// A drawing or a picture of a floor plan, which lies level to be traced over. Light does not meet it.
struct Underlay : Item {
    FileLink file;
    bool enabled = true;
    dvec3 position{0};   ///< Of a drawing's origin, or a picture's top left corner.
    double rotation = 0; ///< Degrees about Y.
    double scale = 1;    ///< Metres for each of a drawing's units or a picture's pixels.

    bool operator==(const Underlay&) const = default;
};

/// Between an underlay's own units and the scene's plan.
class UnderlayFrame {
public:
    explicit UnderlayFrame(const Underlay& underlay);

    dvec2 toPlan(const dvec2& own) const { return m_origin + own.x * m_axis + own.y * quarterTurned(m_axis); }
    dvec2 toOwn(const dvec2& point) const;

private:
    dvec2 m_origin;
    dvec2 m_axis;
};

/// Clockwise from the sheet's top left. All are at its position while its file is missing.
std::array<dvec3, 4> cornersOf(const Underlay& underlay);
Box boundsOf(const Underlay& underlay);

/// Enlarged by `factor`, with what lies at `fixed` staying there.
Underlay scaledAbout(Underlay underlay, const dvec2& fixed, double factor);

} // namespace lampwright
