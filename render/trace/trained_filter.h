#pragma once

#include "render/scene/error.h"
#include "render/trace/film.h"

namespace lampwright {

/// The picture cleaned by Open Image Denoise; absent where the build lacks that, or it cannot run. It looks right but
/// does not keep values, so it is for the eye alone. Throws Cancelled.
std::optional<Picture> denoisedByTrainedFilter(const Film& film, const Progress& progress = {});

bool hasTrainedFilter();

} // namespace lampwright
