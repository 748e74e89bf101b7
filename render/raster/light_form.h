#pragma once

#include "render/lights/emitter.h"
#include "render/raster/shader_source.h"

// An emitter as emitter.glsl takes it.

namespace lampwright {

/// The choices that select a light's code. Lights of one form can share a pass.
struct LightForm {
    explicit LightForm(const Emitter& emitter);

    std::vector<Switch> switches() const;
    bool operator==(const LightForm&) const = default;

    bool isDistant = false;
    bool isSized = false; ///< A sun or a bulb that is more than a point.
    bool isFace = false;  ///< A rectangle, disc or tube.
    bool isRound = false;
    bool isTube = false;

    bool isEven = false;
    bool hasCone = false;
    bool hasGobo = false;
    bool isDiffuser = false;
    bool isNarrow = false;
    bool isParallel = false;
    bool hasProfile = false;

    bool hasGrid = false;
    bool hasDoors = false;
    bool hasImage = false;
    bool isPatchy = false;  ///< Its image changes its light, and not just its reflection.
    bool isLimited = false; ///< To some objects.

    /// Whether it needs values that a batch has no room for.
    bool isModified() const { return hasGrid || hasDoors || hasImage || isLimited; }
};

struct LightValues {
    LightValues(const Emitter& emitter, bool refined);

    vec2 body{0};
    vec4 shape{0};
    float cellAngle = 0; ///< In which an opening is summed, in radians.
    std::shared_ptr<const QImage> gobo;
    std::shared_ptr<const Photometry> photometry;
};

} // namespace lampwright
