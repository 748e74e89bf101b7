#pragma once

#include "render/scene/model.h"

#include <functional>

// The figures of a material's data sheet, as means over the surfaces that it covers.

namespace lampwright {

/// What a material's textures and colour depend on at one place.
struct SurfaceSpot {
    vec2 uv{0};
    vec4 vertexColor{1};
};

/// One of a model's materials, and where it is.
struct MaterialUse {
    std::shared_ptr<const Material> material;
    double area = 0;                ///< In the model's units, squared.
    std::vector<SurfaceSpot> spots; ///< Spread evenly over that area.
};

/// The largest first. They are kept for as long as the model lives. Safe from any thread.
std::shared_ptr<const std::vector<MaterialUse>> materialUsesOf(const std::shared_ptr<const Model>& model);

/// Null if the model has no material of that name.
const MaterialUse* findUse(const std::vector<MaterialUse>& uses, const QString& name);

/// The holes of a cut-out do not count.
struct Optics {
    double reflectance = 0;   ///< Of light from all round, gloss included.
    double transmittance = 0; ///< Head-on; clear and diffuse together.
    dvec3 color{0};
};

/// `recolor` may give each place another colour than it has.
Optics opticsOf(const Material& material, const std::vector<SurfaceSpot>& spots,
                const std::function<vec3(const vec3&)>& recolor = std::identity());

} // namespace lampwright
