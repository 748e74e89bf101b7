#pragma once

#include "render/scene/picture.h"
#include "render/scene/scene.h"

namespace lampwright {

class SharedPicture;

enum class ShaderMode {
    Specialised, ///< One program for each lighting situation.
    Flags,       ///< One general program, steered by uniforms.
};

/// Which part of the classic formula a picture shows.
enum class Term { All, Ambient, Diffuse, Specular };

/// Rays for each pixel of a penumbra.
inline constexpr int defaultShadowSamples = 16;

/// What the viewport engine is to draw.
struct FrameRequest {
    Scene scene;
    ivec2 size{1280, 720}; ///< Device pixels.
    View view = View::Lit;
    bool grid = false;                    ///< Adds the ground grid.
    bool interacting = false;             ///< A drag is under way: metered exposure holds still, and nothing refines.
    bool bounce = false;                  ///< Adds bounced light and reflections, unless the shading is classic.
    bool workLight = false;               ///< On screen, shows the shapes of an unlit scene. It is in no Picture.
    std::optional<FalseColorScale> scale; ///< Absent, it is metered.
    Term term = Term::All;                ///< Physical shading ignores it.

    bool showsBounce() const { return bounce && scene.shading == Shading::Physical; }
    bool shows(Term part) const { return term == Term::All || term == part || scene.shading == Shading::Physical; }
    bool operator==(const FrameRequest&) const = default;
};

enum class FrameQuality {
    Coarse,  ///< Fewer pixels, to keep up with a move.
    Draft,   ///< Complete and shadowed, but some shadows or edges are still hard.
    Refined, ///< True soft shadows and smooth edges. No frame follows until the next request.
};

/// A picture for the window.
struct Frame {
    ivec2 size{0}; ///< Smaller than requested where Coarse.
    QImage image;  ///< Null where it is `shared`, and so stays on the graphics card.
    Camera camera;
    Display display; ///< With the metered exposure and false colour scale.
    FrameQuality quality = FrameQuality::Coarse;
    double progress = 0; ///< Towards Refined, from 0 to 1.
    bool hasBounce = false;
    Picture picture;           ///< Empty unless LiveRenderer::keepPictures() has asked for it.
    std::uint64_t request = 0; ///< As LiveRenderer::request() returned.
    std::shared_ptr<SharedPicture> shared;

    bool isEmpty() const { return size.x == 0; }
};

} // namespace lampwright
