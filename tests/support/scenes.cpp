#include "tests/support/scenes.h"

#include "render/scene/photometry.h"

namespace lampwright::test {

Light lightAt(LightType type, const dvec3& position, const dvec3& direction)
{
    Light light;
    light.name = QString("Light %1").arg(light.id);
    light.type = type;
    light.position = position;
    light.direction = direction;
    return light;
}

Object shapeAt(Shape shape, const dvec3& position, const dvec3& size)
{
    Object object;
    object.name = QString("Object %1").arg(object.id);
    object.shape = shape;
    object.size = size;
    object.position = position;
    return object;
}

Object matte(Shape shape, const dvec3& size, const dvec3& position, double reflectance)
{
    Object object = shapeAt(shape, position, size);
    object.material = {.color = dvec3(reflectance), .specular = 0};
    return object;
}

Light pointLight(const dvec3& position, double candela)
{
    Light light = lightAt(LightType::Point, position);
    light.intensity = candela;
    return light;
}

Light spotLight(const dvec3& position, const dvec3& direction, double candela, double cone)
{
    Light light = lightAt(LightType::Spot, position, direction);
    light.intensity = candela;
    light.cone = cone;
    return light;
}

Light areaLight(const dvec3& position, const dvec3& direction, const dvec2& size, double lumens, double spread)
{
    Light light = lightAt(LightType::Area, position, direction);
    light.size = size;
    light.flux = lumens;
    light.spread = spread;
    return light;
}

Light sunLight(const dvec3& direction, double lux)
{
    Light light = lightAt(LightType::Sun, dvec3(0), direction);
    light.illuminance = lux;
    return light;
}

Light luminaire(const dvec3& position, const std::function<double(double, double)>& candela, bool isRound)
{
    Photometry table{.isRound = isRound};
    for (int gamma = 0; gamma <= 180; ++gamma)
        table.gammas.push_back(gamma);
    for (int plane = 0; plane <= 360; plane += 15) {
        table.planes.push_back(plane);
        for (const double gamma : table.gammas) {
            table.candela.push_back(candela(plane, gamma));
            const double solidAngle = std::sin(glm::radians(gamma)) * glm::radians(1.0) * glm::radians(15.0);
            table.flux += plane < 360 ? table.candela.back() * solidAngle : 0;
        }
    }
    table.detail = table.finestDetail();
    Light light = lightAt(LightType::Luminaire, position);
    light.profile = {.path = "table.ies", .photometry = std::make_shared<const Photometry>(table)};
    return light;
}

Meter pointMeter(const dvec3& position, const dvec3& direction)
{
    Meter meter;
    meter.name = QString("Meter %1").arg(meter.id);
    meter.position = position;
    meter.direction = direction;
    return meter;
}

Meter gridMeter(const dvec3& position, const dvec3& direction, const dvec2& size, const dvec2& points)
{
    Meter meter = pointMeter(position, direction);
    meter.size = size;
    meter.points = points;
    return meter;
}

Object texturedSquare(const Material& material)
{
    Mesh mesh = *meshOf(Shape::Plane);
    mesh.uvs.clear();
    for (const vec3& position : mesh.positions)
        mesh.uvs.emplace_back(position.x + 0.5F, position.z + 0.5F);
    const Part part{std::make_shared<const Mesh>(mesh), std::make_shared<const Material>(material)};
    Object object;
    object.model = {.path = "square.glb", .model = std::make_shared<const Model>(Model{{part}})};
    return object;
}

std::shared_ptr<const QImage> stripes(std::initializer_list<QRgb> colors)
{
    QImage image(static_cast<int>(colors.size()), 1, QImage::Format_RGBA8888);
    for (int x = 0; const QRgb color : colors)
        image.setPixelColor(x++, 0, QColor::fromRgba(color));
    return std::make_shared<const QImage>(image);
}

} // namespace lampwright::test
