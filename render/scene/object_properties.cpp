#include "render/scene/finishes.h"
#include "render/scene/object.h"
#include "render/scene/property_row.h"

namespace lampwright {
namespace {

bool isShape(const Object& object)
{
    return !object.model.isSet();
}

bool isSolidShape(const Object& object)
{
    return isShape(object) && object.shape != Shape::Plane;
}

bool isPlaneShape(const Object& object)
{
    return isShape(object) && object.shape == Shape::Plane;
}

Property<Object> planeSizeRow()
{
    return {{"size", "Size", PropertyKind::Pair, "m", positiveRange, "Along X and Z."},
            [](const Object& object) { return dvec2(object.size.x, object.size.z); },
            [](Object& object, const Value& value) {
                object.size.x = std::get<dvec2>(value).x;
                object.size.z = std::get<dvec2>(value).y;
            },
            isPlaneShape};
}

} // namespace

template <>
const std::vector<Property<Object>>& propertiesOf()
{
    using enum PropertyKind;
    const auto row = [](auto member, const PropertyInfo& info, bool (*appliesTo)(const Object&) = nullptr) {
        return propertyRow<Object>(member, info, appliesTo);
    };
    static const QStringList shapes{"plane", "box",  "sphere",   "cylinder", "cone", "torus",
                                    "vase",  "knot", "backdrop", "room",     "bust"};
    static const std::vector<Property<Object>> table = {
        row(&Object::name, {"name", "Name", Text, "", {}, "Shown in the outliner."}),
        row(&Object::model, {"model", "Model", PropertyKind::Model, "", {}, "A file of geometry and materials."}),
        row(&Object::shape, {"shape", "Shape", Choice, "", {}, "Centred on the object's position.", shapes}, isShape),
        row(&Object::enabled, {"enabled", "Enabled", Switch, "", {}, "When off, it neither shows nor blocks light."}),
        row(&Object::visible, {"visible",
                               "Visible",
                               Switch,
                               "",
                               {},
                               "When off, the camera looks through it, yet it blocks and reflects."}),
        row(&Object::board,
            {"board",
             "Use",
             Choice,
             "",
             {},
             "What plans call it. It changes no light.",
             {"none", "reflector", "flag", "scrim"}},
            isPlaneShape),
        row(&Object::position, {"position", "Position", Vector, "m", {}, "Where the object's origin is."}),
        row(&Object::rotation, {"rotation", "Rotation", Vector, "°", {}, "About the fixed X, Y and Z axes in turn."}),
        row(&Object::size, {"size", "Size", Vector, "m", positiveRange, "Along X, Y and Z."}, isSolidShape),
        planeSizeRow(),
        row(&Object::scale, {"scale", "Scale", Vector, "", {-1e9, 1e9, true}, "A negative factor mirrors."}),
        row(&Object::subject,
            {"subject", "Locked on", Vector, "m", {}, "The point that it faces, wherever it is moved."}, isPlaneShape),
        row(&Object::follows, {"follows", "Follows", Text, "", {}, "The object that the subject moves with."},
            isPlaneShape),
        row(&Object::catches,
            {"catches", "Catches", Text, "", {}, "The light that it is angled to throw on the subject."}, isPlaneShape),
    };
    return table;
}

template <>
const std::vector<Property<Material>>& propertiesOf()
{
    using enum PropertyKind;
    const auto row = [](auto member, const PropertyInfo& info, bool (*appliesTo)(const Material&) = nullptr) {
        return propertyRow<Material>(member, info, appliesTo);
    };
    static const std::vector<Property<Material>> table = {
        row(&Material::color, {"color", "Colour", Color, "", fractionRange, "The part of the light that it reflects."}),
        row(&Material::roughness, {"roughness", "Roughness", Number, "", fractionRange, "0 is polished, 1 matte."}),
        row(&Material::metallic, {"metallic", "Metallic", Number, "", fractionRange, "1 for bare metal."}),
        row(&Material::specular, {"specular", "Specular", Number, "", fractionRange, "At 0 it has no highlights."}),
        row(&Material::shininess,
            {"shininess", "Shininess", Number, "", {0, 1e5}, "Classic shading only; follows roughness when absent."}),
        row(&Material::transmission, {"transmission", "Transmission", Number, "", fractionRange, "1 for clear glass."}),
        row(&Material::diffuseTransmission, {"diffuseTransmission", "Translucency", Number, "", fractionRange,
                                             "The part that it scatters through, as a lamp shade does."}),
        row(&Material::diffuseTransmissionColor,
            {"diffuseTransmissionColor", "Translucent tint", Color, "", fractionRange,
             "Filters the light that it scatters through."},
            [](const Material& material) { return material.diffuseTransmission > 0; }),
        row(&Material::emissive, {"emissive", "Glow", Vector, "cd/m²", amountRange, "RGB; it lights nothing."}),
    };
    return table;
}

template <>
const std::vector<Property<MaterialChange>>& propertiesOf()
{
    using enum PropertyKind;
    using Change = MaterialChange;
    static const std::vector<Property<Change>> table = [] {
        QStringList finishes{"own"};
        for (const CommonFinish& finish : commonFinishes())
            finishes << finish.name;
        return std::vector<Property<Change>>{
            {{"finish", "Finish", Choice, "", {}, "A common building material, in place of the model's own.", finishes},
             [](const Change& change) { return change.finish.isEmpty() ? QString("own") : change.finish; },
             [](Change& change, const Value& value) {
                 change.finish = finishNamed(std::get<QString>(value)) ? std::get<QString>(value) : QString();
             }},
            propertyRow<Change>(&Change::reflectance, {"reflectance", "Reflectance", Number, "", fractionRange,
                                                       "The part of the light that it reflects. Its pattern is kept."}),
            propertyRow<Change>(&Change::transmittance,
                                {"transmittance", "Transmittance", Number, "", fractionRange,
                                 "The part that it passes head-on. Above 0, a solid becomes glass."}),
            propertyRow<Change>(&Change::color, {"color", "Colour", Color, "", fractionRange, "One colour all over."}),
            propertyRow<Change>(&Change::roughness,
                                {"roughness", "Roughness", Number, "", fractionRange, "0 is polished, 1 matte."}),
        };
    }();
    return table;
}

} // namespace lampwright
