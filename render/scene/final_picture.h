#pragma once

#include "render/scene/picture.h"

namespace lampwright {

/// What a picture for a file may hold besides its colours.
struct PictureExtras {
    bool isClear = false;   ///< The background is left out, and an alpha says where.
    bool hasLayers = false; ///< Only the tracer makes them.
};

/// One light's or one group's share of a picture.
struct PictureLayer {
    QString name; ///< No other layer has it, and it can stand before ".R" in an EXR file.
    Picture picture;
};

/// A still with its extras. On a clear background `picture` is premultiplied, and `image` has a straight alpha.
struct FinalPicture : Still {
    std::vector<float> alpha;         ///< Empty unless the background is clear.
    std::vector<PictureLayer> layers; ///< They add up to `picture`.
};

} // namespace lampwright
