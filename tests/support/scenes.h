#pragma once

#include "render/scene/scene.h"

// Small scenes for tests with known answers.

namespace lampwright::test {

Object shapeAt(Shape shape, const dvec3& position, const dvec3& size);
Light lightAt(LightType type, const dvec3& position = dvec3(0), const dvec3& direction = {0, -1, 0});

/// A Lambertian shape.
Object matte(Shape shape, const dvec3& size, const dvec3& position, double reflectance);

Light pointLight(const dvec3& position, double candela);
Light spotLight(const dvec3& position, const dvec3& direction, double candela, double cone);
Light areaLight(const dvec3& position, const dvec3& direction, const dvec2& size, double lumens, double spread = 90);
Light sunLight(const dvec3& direction, double lux);
/// Aimed down, with a table of `candela(C, gamma)` in steps of 15° and 1°.
Light luminaire(const dvec3& position, const std::function<double(double, double)>& candela, bool isRound = false);

Meter pointMeter(const dvec3& position, const dvec3& direction = {0, 1, 0});
Meter gridMeter(const dvec3& position, const dvec3& direction, const dvec2& size, const dvec2& points);

/// An object of one square of side 1 that faces +Y, with texture coordinates that follow X and Z.
Object texturedSquare(const Material& material);
/// An image of one row.
std::shared_ptr<const QImage> stripes(std::initializer_list<QRgb> colors);

} // namespace lampwright::test
