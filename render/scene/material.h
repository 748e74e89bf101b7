#pragma once

#include "render/scene/geometry.h"
#include "render/scene/item.h"

#include <QImage>

#include <memory>

namespace lampwright {

enum class Wrap { Repeat, Clamp, Mirror };

struct Texture {
    std::shared_ptr<const QImage> image; ///< RGBA8888, with v = 0 at the top row as in glTF. Null for none.
    glm::mat3 transform{1};              ///< Applied to (u, v, 1).
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;

    explicit operator bool() const { return image != nullptr; }
    bool operator==(const Texture&) const = default;
};

enum class AlphaMode { Opaque, Mask, Blend };

/// glTF's metallic-roughness material. Textures and alpha come only from models.
struct Material {
    QString name; ///< In its model, where no other has it; the same at every reading of the file.
    dvec3 color{0.5};
    double roughness = 0.8;
    double metallic = 0;
    double specular = 1;
    std::optional<double> shininess;
    dvec3 emissive{0};       ///< cd/m². It glows and lights nothing.
    double transmission = 0; ///< The part that is glass. Head-on, that passes `color` straight through.
    double diffuseTransmission =
        0; ///< The part of its diffuse light that leaves on the far side, as from a lamp shade.
    dvec3 diffuseTransmissionColor{1};

    AlphaMode alphaMode = AlphaMode::Opaque;
    double alpha = 1;
    double alphaCutoff = 0.5;
    double normalScale = 1;
    Texture colorTexture;             ///< sRGB, with alpha.
    Texture metallicRoughnessTexture; ///< Roughness in green, metalness in blue.
    Texture normalTexture;
    Texture emissiveTexture;                 ///< sRGB.
    Texture transmissionTexture;             ///< In red.
    Texture diffuseTransmissionTexture;      ///< In alpha.
    Texture diffuseTransmissionColorTexture; ///< sRGB.
    UnknownKeys unknown;

    /// Whether what lies behind can show through in part. A cut-out (AlphaMode::Mask) is all or nothing.
    bool isTranslucent() const { return isGlass() || alphaMode == AlphaMode::Blend; }
    bool isGlass() const { return transmission > 0 && (metallic < 1 || metallicRoughnessTexture); }
    bool operator==(const Material&) const = default;
};

} // namespace lampwright
