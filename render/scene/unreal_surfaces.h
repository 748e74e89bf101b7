#pragma once

#include "render/scene/object.h"

namespace lampwright {

/// A large surface of a model that is whiter or blacker than any paint, as artists often make them.
struct UnrealSurface {
    QString material;
    double area = 0; ///< m².
    double reflectance = 0;
    double realReflectance = 0; ///< That of paint which looks the same.
};

/// The largest first. One whose reflectance, colour or finish the user has set is not among them.
std::vector<UnrealSurface> unrealSurfacesOf(const Object& object);

/// In m², as near as one factor can tell for an object that is scaled unevenly.
double areaIn(const Object& object, double modelArea);

} // namespace lampwright
