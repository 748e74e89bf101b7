#pragma once

#include "render/lights/emitter.h"
#include "render/scene/formulas.h"

namespace lampwright {

/// A rectangle, disc or tube as one receiver sees it. Points count from the receiver, in the face's own axes.
struct SeenFace : glsl::Face {
    SeenFace(const Emitter& emitter, const vec3& toLight) : Face{}
    {
        match(
            emitter.body, [](const body::Distant&) {}, [](const body::Sphere&) {},
            [&](const body::Rectangle& rectangle) { set(glsl::flatFace(toLight, emitter.axes, rectangle.halfSize)); },
            [&](const body::Disc& disc) {
                set(glsl::flatFace(toLight, emitter.axes, disc.halfSize));
                isRound = true;
            },
            [&](const body::Tube& tube) {
                set(glsl::tubeFace(toLight, emitter.axes, tube.halfLength, tube.radius, tube.halfArc));
            });
    }

    float area() const { return glsl::areaOf(halfSize, isRound); }

    bool covers(const vec2& point) const
    {
        const vec2 outwards = abs(point - vec2(centre)) / halfSize;
        return isRound ? dot(outwards, outwards) <= 1 : std::max(outwards.x, outwards.y) <= 1;
    }

    /// The direction in which light leaves the face, as its distribution takes it, when it arrives from `direction`.
    static vec3 leaving(const vec3& direction) { return {-direction.x, -direction.y, direction.z}; }

    bool isRound = false;

private:
    void set(const Face& face) { Face::operator=(face); }
};

} // namespace lampwright
