#pragma once

#include "render/lights/emitter.h"
#include "render/scene/room.h"

// What the camera sees of a visible light. Nothing else does: light passes through all of it.

namespace lampwright {

/// A convex piece of a fixture. Its front faces along its third axis.
struct FixturePiece {
    enum class Form { Box, Drum, Ball };

    Form form = Form::Box;
    dvec3 centre{0};
    dmat3 axes{1};
    dvec3 halfSize{0};
    dvec2 halfOpening{0};     ///< The part of its front that glows. A ball glows all over.
    double glowingHeight = 0; ///< Of its sides, from the front.
    bool glowsBehind = false; ///< Its back has the same opening.
    double tone = 1;          ///< Of the rest, beside white paint.

    /// Where a ray enters it.
    struct Entry {
        double distance;
        dvec3 normal;
        bool glows;
    };

    int longestAxis() const;
    /// Nothing for a ray that starts inside.
    std::optional<Entry> entryOf(const Ray& ray) const;
    /// Of all that glows, as seen from far along `towardsEye`.
    double glowingArea(const dvec3& towardsEye) const;

    bool operator==(const FixturePiece&) const = default;
};

struct Fixture {
    Emitter emitter;
    std::vector<FixturePiece> pieces; ///< None for a point; else the one that glows, and then any cords.
    std::optional<double> ceiling;    ///< The height of its room's.

    /// RGB cd/m² at weight 1, so that what glows adds up to the light's candela that way.
    vec3 luminance(const dvec3& towardsEye) const;

    bool operator==(const Fixture&) const = default;
};

Fixture fixtureOf(const Light& light, const std::vector<Room>& rooms);

} // namespace lampwright
