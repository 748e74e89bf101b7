#pragma once

#include "render/scene/error.h"
#include "render/scene/scene.h"

#include <QStringList>

namespace lampwright {

enum class LightUnits {
    Physical, ///< Candela and lux, as glTF specifies.
    Unitless, ///< Those divided by 683, as Blender's "Unitless" mode has them, for viewers with no exposure control.
};

struct ExportOptions {
    bool rigOnly = false; ///< Lights and camera, without objects.
    LightUnits units = LightUnits::Physical;
    std::optional<double> meteredExposure; ///< EV100, for a first camera that states none.
};

/// Writes a .glb or a self-contained .gltf, and returns what was approximated or left out. Each light becomes the
/// nearest KHR_lights_punctual light, with its exact form in `extras`, from which importModel() restores it together
/// with the meters, cues and settings. Throws Error, and then leaves any old file as it was.
QStringList exportGltf(const Scene& scene, const QString& path, const ExportOptions& options = {},
                       const Progress& progress = {});

/// Writes the lights and cameras as a .usda layer, with any profiles and images in a folder beside it. Returns what was
/// approximated or left out. Throws Error.
QStringList exportUsd(const Scene& scene, const QString& path);

} // namespace lampwright
