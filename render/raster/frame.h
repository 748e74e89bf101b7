#pragma once

#include "render/scene/picture.h"
#include "render/scene/scene.h"

namespace lampwright {

enum class ShaderMode {
    Specialised, ///< One program for each lighting situation.
    Flags,       ///< One general program, steered by uniforms.
};

/// Rays for each pixel of a penumbra.
inline constexpr int defaultShadowSamples = 16;

/// What the viewport engine is to draw.
struct FrameRequest {
    Scene scene;
    ivec2 size{1280, 720}; ///< Device pixels.
    View view = View::Lit;
    bool grid = false;        ///< Adds the ground grid.
    bool interacting = false; ///< A drag is under way: metered exposure holds still, and nothing refines.
    bool traced = false;      ///< A traced picture will take the place of the draft, which is therefore not refined.
    std::optional<FalseColorScale> scale; ///< Absent, it is metered.

    bool operator==(const FrameRequest&) const = default;
};

enum class FrameQuality {
    Coarse,  ///< Fewer pixels, to keep up with a camera or object move.
    Draft,   ///< Complete and shadowed, but some shadows or edges are still hard.
    Refined, ///< True soft shadows and smooth edges. No frame follows until the next request.
};

/// A picture for the window.
struct Frame {
    QImage image; ///< Smaller than requested where Coarse.
    Camera camera;
    Display display; ///< With the metered exposure and false colour scale.
    FrameQuality quality = FrameQuality::Coarse;
    double progress = 0;       ///< Towards Refined, from 0 to 1.
    std::uint64_t request = 0; ///< As LiveRenderer::request() returned.
};

} // namespace lampwright
