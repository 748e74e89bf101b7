#pragma once

#include "render/formats/project.h"

namespace lampwright {

enum class UpAxis { Y, Z };

struct ModelUnit {
    const char* symbol;
    const char* name;
    double metres;
};

inline constexpr auto modelUnits = std::to_array<ModelUnit>({{"m", "Metres", 1},
                                                             {"cm", "Centimetres", 0.01},
                                                             {"mm", "Millimetres", 0.001},
                                                             {"in", "Inches", 0.0254},
                                                             {"ft", "Feet", 0.3048}});

/// A model file, ready to join a scene.
struct ImportedModel {
    Object object; ///< Named after the file, at the origin, at scale 1.
    std::vector<Light> lights;
    std::optional<Camera> camera; ///< The working view.
    std::vector<NamedCamera> cameras;
    /// The meters, cues and settings that came back from one of our own exports. Its cues refer to `lights`.
    std::optional<Scene> extras;
    QStringList warnings;                  ///< The sentences of the model's gaps, and then plain notes.
    std::optional<UpAxis> assumedUp;       ///< Set for a format that states neither its unit nor its up axis.
    const ModelUnit* headerUnit = nullptr; ///< What a comment in such a file calls its unit.
};

/// The lower-case suffixes of the model files that can be read.
QStringList modelSuffixes();

/// Throws Error.
ImportedModel importModel(const QString& path, const Progress& progress = {});

/// Metres for each of the model's units: as its header says, or else a guess where its size is implausible in metres.
double likelyUnit(const ImportedModel& model);

/// The model with its lights and camera at `metresPerUnit`, standing at the origin if it lay far from it.
ImportedModel inUnit(ImportedModel model, double metresPerUnit);

/// The model turned so that this axis of its file points up. Only for one that has an `assumedUp`.
ImportedModel withUpAxis(ImportedModel model, UpAxis axis);

/// A scene of just what the file holds. A file of lights alone gives no object.
Scene sceneOf(const ImportedModel& model);

/// A scene of this model alone, with a camera that fits it into a picture of that shape and, if it has no lights, a
/// starter rig.
Scene sceneAround(const ImportedModel& model, double aspect = 16.0 / 9);

/// A project, or the scene around a model. Throws Error.
LoadedScene openScene(const QString& path, const Progress& progress = {});

} // namespace lampwright
