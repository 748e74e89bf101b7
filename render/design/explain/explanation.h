#pragma once

#include "render/design/explain/arrival_steps.h"
#include "render/rays/ray_scene.h"
#include "render/scene/error.h"

namespace lampwright {

/// What one light gives the point that is explained.
struct LightAccount {
    Light light; ///< A sky's sun has one of its own.
    Emitter emitter;
    LightWay way;
    std::vector<FormulaStep> steps; ///< From its strength to its shadow. Their product is `arriving`.
    dvec3 arriving{0};              ///< RGB lux: on a surface that faces it or, where it is summed, on this one.
    double cosine = 0;              ///< N·L
    double mirrored = 0;            ///< R·V
    std::optional<Pick> blocker;

    double directLux = 0;
    std::optional<double> bouncedLux; ///< In physical shading, once it has been traced.
    dvec3 diffuse{0};                 ///< In classic shading, in cd/m²; as is the next.
    dvec3 specular{0};
};

/// Why one point of a surface is as bright as it is.
struct Explanation {
    Shading shading = Shading::Physical;
    dvec3 attenuation{0, 0, 1};
    Id object = 0;
    dvec3 position{0};
    dvec3 normal{0, 1, 0};
    dvec3 toEye{0, 1, 0};
    dvec3 color{0};
    double specular = 0;
    double shininess = 1;
    dvec3 ambient{0}; ///< In cd/m², as is the next.
    dvec3 glow{0};
    bool isVeiled = false;            ///< Glass or haze lies before it, so its pixel is not its own light alone.
    bool isSettled = true;            ///< Of the bounced lux.
    std::vector<LightAccount> lights; ///< Those that are on, with the largest share first.

    /// In classic shading, the pixel.
    dvec3 luminance() const;
    double directLux() const;
    /// Luminance in classic shading, and lux in physical.
    double shareOf(const LightAccount& account) const;
};

/// Of the first solid surface on `sight`, as the scene's camera sees it, in direct light. Throws Cancelled.
std::optional<Explanation> explain(const Scene& scene, const Ray& sight, const std::stop_token& stop = {});

/// Traces each light's bounced lux to within about 2% of the whole, and sorts the lights again. Throws Cancelled.
void addBounce(Explanation& explanation, const Scene& scene, const std::stop_token& stop = {});

/// How one light's lux would change with one thing, all else staying as it is.
struct FalloffCurve {
    QString title;
    QString unit;
    std::vector<dvec2> points; ///< That thing, and the lux before shadows.
    dvec2 mark{0};             ///< Where the point is.
};

/// By the angle from its aim and by distance; or, for a sun, by the surface's tilt.
std::vector<FalloffCurve> falloffsOf(const Explanation& explanation, const LightAccount& account);

} // namespace lampwright
