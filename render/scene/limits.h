#pragma once

#include <cstdint>

/// The most that Lampwright takes on, all well above real use. Readers refuse more before they allocate for it.
namespace lampwright::limits {

inline constexpr std::int64_t megabyte = 1 << 20;

inline constexpr std::int64_t projectBytes = 1024 * megabyte;
inline constexpr std::int64_t modelBytes = 2047 * megabyte;
inline constexpr std::int64_t decodedBytes = 3072 * megabyte; ///< Of one model's geometry.
inline constexpr std::int64_t imageBytes = 256 * megabyte;
inline constexpr std::int64_t profileBytes = 32 * megabyte;
inline constexpr std::int64_t weatherBytes = 32 * megabyte;

// Of all the files that a project links, once decoded. Small files can decode to a great deal.
inline constexpr std::int64_t linkedModelBytes = 8192 * megabyte;
inline constexpr std::int64_t linkedLightBytes = 1024 * megabyte; ///< Gobos, profiles, skies' images and weather.

inline constexpr std::int64_t jsonValues = 4'000'000; ///< In a project.
inline constexpr std::int64_t nesting = 64;           ///< Of a project's lists and objects.

inline constexpr std::int64_t lights = 20'000;
inline constexpr std::int64_t objects = 100'000;
inline constexpr std::int64_t meters = 10'000;
inline constexpr std::int64_t meterPoints = 1'000'000;  ///< That one meter may state.
inline constexpr std::int64_t measuredPoints = 100'000; ///< Of all meters.
inline constexpr std::int64_t meterShares = 10'000'000; ///< Points times lights, at about 100 bytes each.
inline constexpr std::int64_t cues = 10'000;
inline constexpr std::int64_t looks = 100;
inline constexpr std::int64_t cameras = 1'000;
inline constexpr std::int64_t variants = 50;
inline constexpr std::int64_t rooms = 2'000;
inline constexpr std::int64_t roomCorners = 1'000;
inline constexpr std::int64_t roomOpenings = 500;
inline constexpr std::int64_t roomPoints = 20'000; ///< Of one work plane's grid, which is else thinned.

inline constexpr std::int64_t plans = 100;
inline constexpr std::int64_t planBytes = 256 * megabyte;
inline constexpr std::int64_t planPoints = 8'000'000;   ///< Of a drawing's lines, counting every copy of a block.
inline constexpr std::int64_t planNames = 100'000;      ///< Its layers, and its blocks.
inline constexpr std::int64_t planEffort = 400'000'000; ///< Steps of one search for rooms.

inline constexpr std::int64_t triangles = 50'000'000; ///< In a model or a scene, counting every instance.
inline constexpr std::int64_t parts = 1'000'000;      ///< Placed meshes in a model or a scene.

inline constexpr std::int64_t imageSide = 16'384;         ///< Pixels, of a texture, gobo or rendered picture.
inline constexpr std::int64_t picturePixels = 36'000'000; ///< Of a rendered picture or a sky's: 8K, or A2 at 300 dpi.
inline constexpr std::int64_t texturePixels = 1'000'000'000; ///< Of all a model's textures.

inline constexpr std::int64_t tracedSamples = 1'000'000; ///< For each pixel.
inline constexpr std::int64_t shadowSamples = 65'536;    ///< The viewport engine's, for each pixel.

inline constexpr std::int64_t profileAngles = 3'601; ///< Each way.
inline constexpr std::int64_t profileValues = 2'000'000;

} // namespace lampwright::limits
