#pragma once

#include "render/scene/picture.h"
#include "tests/support/scenes.h"

// Skies, and rooms with holes in them.

#include <QDate>

namespace lampwright::test {

/// With its sun's place `elevation` degrees up in the south, which is +Z, and a black ground.
Light cieSkyLight(int type, double elevation = 60);

/// `luminance` gives each pixel from its direction.
Picture panoramaPicture(const ivec2& size, const std::function<vec3(const dvec3&)>& luminance);
Light imageSkyLight(const Picture& picture);

/// Between two corners that agree along one axis.
Object rectangleBetween(const dvec3& low, const dvec3& high, const Material& material);

/// The six faces of a box from the origin to `size`, less a hole between two corners in one of them.
std::vector<Object> boxWithHole(const dvec3& size, const dvec3& low, const dvec3& high, double reflectance);

Material paneOf(double transmittance);

/// An EPW file for Chicago, with a row for each hour of the days given. `row` gives its direct and diffuse fields.
QByteArray epwText(const QDate& first, int days, const std::function<QByteArray(const QDate&, int hour)>& row);

} // namespace lampwright::test
