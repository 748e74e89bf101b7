#pragma once

#include "render/scene/final_picture.h"

namespace lampwright {

/// Throws Error where a picture of that name cannot hold the extras.
void requireHolds(const QString& path, const PictureExtras& extras);

/// As writePicture(), with the alpha and the layers.
void writeFinalPicture(const QString& path, const FinalPicture& picture);

} // namespace lampwright
