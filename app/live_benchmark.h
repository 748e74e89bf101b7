#pragma once

#include "render/scene/scene.h"

#include <QJsonObject>

namespace lampwright {

/// Drags the first light and orbits the camera in real time, through the window's own engine. With a `keptFolder`, it
/// writes frames there, each with the scene that it shows. Throws Error.
QJsonObject runLiveBenchmark(const Scene& scene, const ivec2& size, const QString& keptFolder);

} // namespace lampwright
