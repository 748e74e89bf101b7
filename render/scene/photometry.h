#pragma once

#include "render/scene/gap.h"
#include "render/scene/geometry.h"

#include <QStringList>

#include <vector>

namespace lampwright {

/// A luminaire's measured light distribution as a type C table, with every symmetry written out.
struct Photometry {
    std::vector<double> planes;  ///< C angles in degrees, rising from 0 to 360 inclusive.
    std::vector<double> gammas;  ///< Degrees from the aim, rising. There is no light outside their range.
    std::vector<double> candela; ///< Plane by plane.
    double flux = 0;             ///< lm; the table's integral.
    dvec2 size{0};               ///< The luminous opening along C0 and C90, in metres.
    double watts = 0;            ///< 0 where the file states none.
    QString maker;
    QString product;
    bool isRound = false;   ///< The opening is the ellipse within `size`.
    double drop = 0;        ///< From its mount down to the middle of the part that shines, in metres.
    double detail = 0;      ///< As finestDetail() gives it.
    double temperature = 0; ///< In kelvin; 0 where the file states none.
    double cri = 0;         ///< The colour rendering index Ra; likewise.
    QStringList variants;   ///< All that its file offers, where that is more than one.
    std::vector<Gap> gaps;
    dvec2 sideHeights{0};  ///< Of the sides that glow, as seen from C0 and from C90, in metres. They count for glare.
    dvec3 housing{0};      ///< Along C0, C90 and the aim, in metres; 0 where the file states none.
    double suspension = 0; ///< The part of `drop` that is a pendant's cords.

    /// Bilinear in both angles (degrees).
    double candelaAt(double plane, double gamma) const;
    double peak() const;
    /// The exact integral of candelaAt() over the sphere, in lumens.
    double integral() const;
    /// The angle in radians over which the candela would fall from the peak to nothing, at the table's steepest.
    double finestDetail() const;
};

} // namespace lampwright
