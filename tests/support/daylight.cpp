#include "tests/support/daylight.h"

#include "render/lights/panorama_sun.h"

#include <QDate>

namespace lampwright::test {

Light cieSkyLight(int type, double elevation)
{
    const double angle = glm::radians(elevation);
    Light sky = lightAt(LightType::Sky, dvec3(0), {0, -std::sin(angle), -std::cos(angle)});
    sky.cie = type;
    sky.ground = 0;
    return sky;
}

Picture panoramaPicture(const ivec2& size, const std::function<vec3(const dvec3&)>& luminance)
{
    Picture picture{size};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const double down = pi * (y + 0.5) / size.y;
            const double right = 2 * pi * ((x + 0.5) / size.x - 0.5);
            picture.pixels.push_back(
                luminance({std::sin(down) * std::sin(right), std::cos(down), -std::sin(down) * std::cos(right)}));
        }
    }
    return picture;
}

Light imageSkyLight(const Picture& picture)
{
    Light sky = lightAt(LightType::Sky);
    sky.model = SkyModel::Image;
    sky.surroundings = {.path = "sky.exr", .panorama = std::make_shared<const Panorama>(panoramaOf(picture))};
    return sky;
}

Object rectangleBetween(const dvec3& low, const dvec3& high, const Material& material)
{
    const dvec3 size = high - low;
    Object plane =
        shapeAt(Shape::Plane, (low + high) / 2.0, {size.x == 0 ? size.y : size.x, 1, size.z == 0 ? size.y : size.z});
    plane.rotation = {size.z == 0 ? 90 : 0, 0, size.x == 0 ? 90 : 0};
    plane.material = material;
    return plane;
}

std::vector<Object> boxWithHole(const dvec3& size, const dvec3& low, const dvec3& high, double reflectance)
{
    std::vector<Object> faces;
    const auto add = [&](const dvec3& from, const dvec3& to) {
        if (const dvec3 span = to - from; span.x * span.y + span.y * span.z + span.z * span.x > 0)
            faces.push_back(rectangleBetween(from, to, {.color = dvec3(reflectance), .specular = 0}));
    };
    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {0.0, size[axis]}) {
            dvec3 from(0);
            dvec3 to = size;
            from[axis] = to[axis] = side;
            if (low[axis] != side || high[axis] != side) {
                add(from, to);
                continue;
            }
            for (const int along : {(axis + 1) % 3, (axis + 2) % 3}) {
                dvec3 before = to;
                dvec3 after = from;
                before[along] = low[along];
                after[along] = high[along];
                add(from, before);
                add(after, to);
                from[along] = low[along];
                to[along] = high[along];
            }
        }
    }
    return faces;
}

Material paneOf(double transmittance)
{
    return {.color = dvec3(transmittance), .roughness = 0, .transmission = 1};
}

QByteArray epwText(const QDate& first, int days, const std::function<QByteArray(const QDate&, int hour)>& row)
{
    QByteArray text = "LOCATION,Chicago,IL,USA,TMY3,725300,41.98,-87.92,-6.0,201.0\nDESIGN CONDITIONS,0\n"
                      "TYPICAL/EXTREME PERIODS,0\nGROUND TEMPERATURES,0\nHOLIDAYS/DAYLIGHT SAVINGS,No,0,0,0\n"
                      "COMMENTS 1,\nCOMMENTS 2,\nDATA PERIODS,1,1,Data,Sunday, 1/ 1,12/31\n";
    for (QDate date = first; date < first.addDays(days); date = date.addDays(1))
        for (int hour = 1; hour <= 24; ++hour)
            text += date.toString("yyyy,M,d,").toLatin1() + QByteArray::number(hour) +
                    ",60,?9?9,15.0,11.0,70,99500,0,0,218,0," + row(date, hour) + ",0,0,0,0,270,2.6\n";
    return text;
}

} // namespace lampwright::test
