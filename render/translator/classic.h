#pragma once

#include "render/scene/gap.h"
#include "render/scene/material.h"

#include <glm/gtc/color_space.hpp>

// What the formats older than glTF have in common.

namespace lampwright {

/// Lists that the corners of faces pick from.
struct Vertices {
    std::vector<dvec3> positions;
    std::vector<vec3> normals;
    std::vector<vec2> uvs;    ///< With v upwards.
    std::vector<vec3> colors; ///< Linear.
};

/// Places in the lists of Vertices; -1 for none.
struct FaceCorner {
    int position = 0;
    int normal = -1;
    int uv = -1;
    int color = -1;

    bool operator==(const FaceCorner&) const = default;
};

struct Faces {
    struct Face {
        size_t end; ///< Of its corners, which start where the face before it ends.
        int slot;   ///< In the list of materials that the mesh is placed with.
    };

    std::vector<FaceCorner> corners;
    std::vector<Face> list;

    /// Makes a face of the corners added since the last.
    void close(int slot = 0) { list.push_back({corners.size(), slot}); }
};

struct ClassicTexture {
    QString path;    ///< Empty for none.
    QByteArray held; ///< The image, where the model holds it.
    dvec2 scale{1};
    dvec2 offset{0};
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;

    explicit operator bool() const { return !path.isEmpty(); }
};

struct ClassicMaterial {
    QString name;
    dvec3 color{0.5}; ///< Linear. It multiplies `colorMap`.
    dvec3 glow{0};
    double roughness = 0.8;
    double metallic = 0;
    double opacity = 1;
    double transmission = 0;
    ClassicTexture colorMap;
    ClassicTexture normalMap;
    ClassicTexture glowMap;
    ClassicTexture metalMap;
    ClassicTexture mask;         ///< Opacity: its alpha, or else its grey.
    bool isMaskInverted = false; ///< Its grey is transparency.
    std::vector<Gap> gaps;
};

struct ClassicLight {
    enum class Kind { Sun, Point, Spot, Other };

    QString name;
    Kind kind = Kind::Point;
    dvec3 color{1}; ///< Times its intensity.
    dvec3 position{0};
    dvec3 direction{0};
    double innerAngle = 0; ///< Of the whole cone, in radians.
    double outerAngle = 0;
    bool isOn = true;
};

struct ClassicCamera {
    QString name;
    dvec3 position{0};
    dvec3 direction{0, 0, -1};
    dvec3 up{0, 1, 0};
    dvec2 halfExtent{0}; ///< Half its frame's width and height at depth 1. Zero for one without perspective.
};

/// A Phong exponent n is about as wide as GGX with α² = 2 / (n + 2).
inline double roughnessOfExponent(double exponent)
{
    return exponent > 0 ? std::pow(2 / (exponent + 2), 0.25) : ClassicMaterial().roughness;
}

inline dvec3 fromSrgb(const dvec3& color)
{
    return convertSRGBToLinear(clamp(color, 0.0, 1.0));
}

} // namespace lampwright
