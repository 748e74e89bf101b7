#pragma once

#include "render/scene/material.h"

namespace lampwright {

/// What a project makes of one of a model's materials. Whatever is absent stays as the finish, or else the model, has
/// it.
struct MaterialChange {
    QString finish; ///< The key of one of finishes(), or empty.
    std::optional<dvec3> color;
    std::optional<double> reflectance;
    std::optional<double> transmittance;
    std::optional<double> roughness;
    UnknownKeys unknown;

    bool operator==(const MaterialChange&) const = default;
};

} // namespace lampwright
