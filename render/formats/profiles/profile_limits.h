#pragma once

#include "render/scene/limits.h"

/// Those of GLDF files and zips of photometry.
namespace lampwright::limits {

inline constexpr std::int64_t profileArchiveBytes = 512 * megabyte;
inline constexpr std::int64_t profileUnzippedBytes = 1024 * megabyte; ///< Of what is read from one.
inline constexpr std::int64_t profileVariants = 20'000;
inline constexpr std::int64_t productElements = 2'000'000; ///< Of XML, in all the products of one archive.
inline constexpr std::int64_t variantEmitters = 256;

} // namespace lampwright::limits
