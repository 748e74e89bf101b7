#pragma once

#include "render/scene/material.h"

#include <span>

namespace lampwright {

/// A common building material, with a figure that is usual for it.
struct CommonFinish {
    const char* name; ///< Also its key in the project file.
    dvec3 hue;
    double roughness;
    double reflectance;
    double transmittance = 0; ///< Head-on. Glass states only this.
};

std::span<const CommonFinish> commonFinishes();

/// Null for an unknown name.
const CommonFinish* finishNamed(const QString& name);

} // namespace lampwright
