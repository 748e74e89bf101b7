#pragma once

#include "render/scene/picture.h"
#include "render/scene/scene.h"

namespace lampwright {

/// A factor on a light's strength for each direction within its `reach`.
struct LightPattern {
    /// Along a unit vector in (across, up, direction).
    std::function<vec3(const vec3&)> factor;
    int side = 256; ///< The pixels across that an image of it needs.
};

/// A light in the terms that all renderers share, so that none needs to know of profiles, gels, grids or skies.
struct PortableLight {
    enum class Form { Distant, Dome, Sphere, Rectangle, Disc, Tube };

    QString name;
    Form form = Form::Sphere;
    dvec3 position{0};
    Aim aim;       ///< A dome's points at the middle of its image.
    dvec2 size{0}; ///< Metres across and up; a tube's length and diameter; degrees for a distant light.
    dvec3 color{1};
    /// Lux from a distant light, candela from a sphere, cd/m² from a face or tube, or a factor on a dome's image.
    double strength = 0;
    bool isOn = true;
    bool isVisible = false;
    bool castsShadows = true;
    std::optional<double> range;

    double reach = pi;                           ///< Radians from its aim, beyond which it gives nothing.
    std::optional<double> softEdge;              ///< Where a plain spot starts to fade, as a glTF one does.
    std::shared_ptr<const LightPattern> pattern; ///< Lights that are alike share one, as they do an image.
    std::shared_ptr<const Picture> image;        ///< Factors over a face, seen from in front; or a dome's cd/m².
};

/// A sky gives its dome and its sun, and a luminaire that shines up and down gives two faces. Flash is as the first
/// named camera takes it.
std::vector<PortableLight> portableLightsOf(const Scene& scene);

/// The pattern with its aim in the middle, its reach on the inscribed circle, and angles evenly between. As seen from
/// behind the light.
Picture patternImageOf(const PortableLight& light);

/// The named cameras, and then the working view.
std::vector<NamedCamera> portableCamerasOf(const Scene& scene);

} // namespace lampwright
