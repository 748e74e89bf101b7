#pragma once

#include "render/scene/scene.h"

// What a named camera's settings mean.

namespace lampwright {

/// What the engines take: its pose, vertical field of view, exposure, white balance, focus and opening.
Camera cameraOf(const NamedCamera& camera);

Aim aimOf(const NamedCamera& camera);
/// Its frame's width to its height.
inline double aspectOf(const NamedCamera& camera)
{
    return camera.sensor.x / camera.sensor.y;
}

/// EV100; nothing where it is metered.
std::optional<double> exposureOf(const NamedCamera& camera);
/// The seconds that give this EV100 at its aperture and ISO, within what a shutter may be.
double shutterFor(const NamedCamera& camera, double exposure);

/// The nearest and furthest depths that look sharp, for a blur of 1/1500 of the frame's diagonal. The furthest may be
/// infinite.
dvec2 sharpDepthsOf(const NamedCamera& camera);

/// Stands and looks as `view` does.
void setPose(NamedCamera& camera, const Camera& view);

/// The camera that shows what `view` does, on a frame of that shape whose longer side is 36 mm.
NamedCamera namedCameraOf(const Camera& view, double aspect = 1.5);

/// Of a picture in its frame's shape. A very long frame gets fewer pixels, to stay within the limits.
ivec2 pictureSizeOf(const NamedCamera& camera, int shorterSide = 720);

/// Throws an Error that lists the scene's cameras.
const NamedCamera& cameraNamed(const Scene& scene, const QString& name);

/// What an export calls the working view.
QString workingViewNameOf(const Scene& scene);

/// "1/125 s", "0.5 s".
QString shutterText(double seconds);
/// "f/5.6".
QString apertureText(double fNumber);
/// "85 mm, f/4, 1/125 s, ISO 100".
QString settingsText(const NamedCamera& camera);

} // namespace lampwright
