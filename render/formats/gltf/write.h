#pragma once

#include "render/formats/export.h"
#include "render/formats/gltf/builder.h"

// The stages of exportGltf().

namespace lampwright::gltf {

void writeObjects(Builder& builder, const Scene& scene, LightUnits units, QStringList& notes, const Progress& progress);

/// The named cameras, each with its entry of `exact` in its node's extras, and then the working view.
void writeCameras(Builder& builder, const Scene& scene, const QJsonArray& exact);

/// Lights, cameras and exposure for the Blender add-on. Their images go into the buffer.
QJsonObject portableRig(Builder& builder, const Scene& scene, const ExportOptions& options);

/// The KHR_lights_punctual light that is nearest to `light`. How it differs is added to `changes`.
QJsonObject standInFor(const Light& light, LightUnits units, QStringList& changes);

} // namespace lampwright::gltf
