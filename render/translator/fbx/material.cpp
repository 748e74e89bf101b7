#include "render/translator/fbx/parts.h"

namespace lampwright::fbx {
namespace {

using Names = std::initializer_list<const char*>;

const Names colorSlots{"base_color_map", "basecolormap",   "basecolor",
                       "tex_color_map",  "texmap_diffuse", "diffusecolor"};

/// 3ds Max and Maya put their own materials' properties under such names as "3dsMax|Parameters|base_color".
bool endsInName(QByteArrayView property, QByteArrayView name)
{
    return property.sliced(property.lastIndexOf('|') + 1).compare(name, Qt::CaseInsensitive) == 0;
}

/// The whole name of the first such property that the material has; else empty.
QByteArrayView vendorProperty(const Entity& material, Names names)
{
    for (const char* name : names)
        for (const Record& property : (*material.record)["Properties70"].children)
            if (const QByteArrayView whole = property.value().text; whole.contains('|') && endsInName(whole, name))
                return whole;
    return {};
}

double vendorNumber(const Entity& material, Names names, double fallback)
{
    return material.number(vendorProperty(material, names), fallback);
}

const Entity* textureIn(const Entity& material, Names slotNames)
{
    for (const char* name : slotNames)
        for (const Entity::Source& source : material.sources)
            if (source.entity->record->name.endsWith("Texture") && endsInName(source.property, name))
                return source.entity;
    return nullptr;
}

/// Layered textures, and 3ds Max's maps that adjust another, lead to one with an image.
const Entity* imageBelow(const Entity* texture)
{
    constexpr int deepest = 8;
    for (int depth = 0; texture && depth < deepest; ++depth) {
        if (!pathOf(*texture).isEmpty())
            return texture;
        const std::vector<const Entity*> below = texture->sourcesOf("Texture");
        texture = below.empty() ? nullptr : below[0];
    }
    return nullptr;
}

ClassicTexture textureOf(const Entity* connected, const Document& document)
{
    const Entity* image = imageBelow(connected);
    if (!image)
        return {};
    const auto wrap = [&](const char* property) {
        return image->number(property, 0) == 1 ? Wrap::Clamp : Wrap::Repeat;
    };
    ClassicTexture texture{pathOf(*image),
                           document.heldImage(pathOf(*image)),
                           image->vector("Scaling", dvec3(1)),
                           image->vector("Translation"),
                           wrap("WrapModeU"),
                           wrap("WrapModeV")};
    for (const Entity* video : image->sourcesOf("Video"))
        if (texture.held.isEmpty())
            texture.held = document.heldImage(pathOf(*video));
    return texture;
}

double opacityOf(const Entity& material)
{
    if (material.own("Opacity"))
        return material.number("Opacity", 1);
    // Maya leaves the factor at 1 and varies the colour; 3ds Max varies the factor.
    const double factor = material.number("TransparencyFactor", 0);
    if (material.own("TransparentColor"))
        return 1 - factor * dot(material.vector("TransparentColor"), dvec3(1)) / 3;
    return factor < 1 ? 1 - factor : 1;
}

/// The physical materials of 3ds Max and Maya. False for any other.
bool readPhysical(const Entity& entity, ClassicMaterial& material)
{
    const QByteArrayView color = vendorProperty(entity, {"base_color", "basecolor"});
    if (color.isEmpty())
        return false;
    material.color =
        vendorNumber(entity, {"base_weight", "base"}, 1) * (material.colorMap ? dvec3(1) : entity.vector(color));
    material.metallic = vendorNumber(entity, {"metalness", "metallic", "base_metalness"}, 0);
    material.roughness = vendorNumber(entity, {"roughness", "specularroughness", "specular_roughness", "glossiness"},
                                      material.roughness);
    if (vendorNumber(entity, {"roughness_inv", "useglossiness"}, 0) == 1)
        material.roughness = 1 - material.roughness;
    const QByteArrayView opacity = vendorProperty(entity, {"opacity", "geometry_opacity"});
    material.opacity = entity.number(opacity, 1);
    material.transmission =
        std::clamp(vendorNumber(entity, {"transparency", "transmission", "transmission_weight"}, 0), 0.0, 1.0);
    const QByteArrayView tint = vendorProperty(entity, {"trans_color", "transmissioncolor", "transmission_color"});
    material.color = mix(material.color, entity.vector(tint, dvec3(1)), material.transmission);
    return true;
}

} // namespace

ClassicMaterial materialOf(const Entity& material, const Document& document)
{
    const auto texture = [&](Names slotNames) { return textureOf(textureIn(material, slotNames), document); };
    ClassicMaterial result{.name = material.name(), .colorMap = texture(colorSlots)};
    result.normalMap = texture({"normalmap", "normalcamera", "norm_map", "tex_normal_map"});
    result.metalMap = texture({"metalness_map", "metalnessmap", "metalness", "tex_metallic_map"});
    result.glow = material.vector("EmissiveColor") * material.number("EmissiveFactor", 1);
    result.glowMap = texture({"emit_color_map", "emissivecolor"});
    result.mask = texture({"cutout_map", "opacity_map", "alphamap", "opacity"});
    if (!result.mask) {
        result.mask = texture({"transparentcolor", "transparencyfactor"});
        result.isMaskInverted = document.isFrom("Maya");
    }
    result.roughness = roughnessOfExponent(material.number("ShininessExponent", material.number("Shininess", 0)));
    const auto doubt = [&](const char* form) { result.gaps.push_back({QString(form).arg(result.name)}); };

    if (!readPhysical(material, result)) {
        const dvec3 diffuse = material.vector("DiffuseColor", material.vector("Diffuse", result.color));
        result.color = material.number("DiffuseFactor", 1) * (result.colorMap               ? dvec3(1)
                                                              : document.isFrom("SketchUp") ? fromSrgb(diffuse)
                                                                                            : diffuse);
        result.opacity = result.mask ? 1 : opacityOf(material);
        if (document.isFrom("Blender"))
            result.metallic = material.number("ReflectionFactor", 0);
        const bool isForeign = (*material.record)["ShadingModel"].value().text == "unknown";
        if (isForeign && !result.colorMap && !material.own("DiffuseColor")) {
            result.color = ClassicMaterial().color;
            doubt("\"%1\" is a renderer's own kind of material, which is not read, so it is mid grey.");
        }
    }
    const Entity* color = textureIn(material, colorSlots);
    if (color && !result.colorMap)
        doubt("The pattern of \"%1\" is not an image, so its plain colour is used.");
    else if (color && color->sourcesOf("Texture").size() > 1)
        doubt("\"%1\" mixes several textures, of which only the first is used.");
    if (textureIn(material, {"transparency_map", "transmission"}))
        doubt("The texture that says where \"%1\" is glass is left out.");
    return result;
}

QByteArrayView uvSetOf(const Entity& material)
{
    const Entity* image = imageBelow(textureIn(material, colorSlots));
    return image ? image->find("UVSet").value(firstValue).text : QByteArrayView();
}

} // namespace lampwright::fbx
