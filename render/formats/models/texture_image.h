#pragma once

#include "render/formats/models/model_source.h"

namespace lampwright {

/// Decodes `file` into an image that remembers it. Throws Error.
std::shared_ptr<const QImage> textureImage(const ImageFile& file);

/// The file that textureImage() made this from, if it did: an export copies that, or knows that it must not.
const ImageFile* originOf(const std::shared_ptr<const QImage>& image);

} // namespace lampwright
