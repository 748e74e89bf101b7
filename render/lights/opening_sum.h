#pragma once

#include "render/lights/seen_face.h"

namespace lampwright {

/// The cells of the viewport at rest, in radians.
inline float refinedCellAngle(const distribution::Profile& profile)
{
    return 0.12F * profile.detail();
}

/// Every part of the face sends out an equal share of the distribution's candela. This sums the lux from cells of about
/// `step` radians, each times `weightAlong` its direction in the face's frame, where that is above 0.
template <typename Weight>
vec3 sumOverOpening(const SeenFace& face, const Distribution& distribution, float step, const Weight& weightAlong)
{
    const bool isMirrored = glsl::isSummedMirrored(face, face.isRound);
    const vec3 centre = glsl::mirroredIf(isMirrored, face.centre);
    const vec2 halfSize(glsl::mirroredIf(isMirrored, vec3(glsl::summedHalfSize(face), 0)));
    const float nearest = glsl::nearestReach(centre, halfSize);
    dvec3 sum(0);
    for (float y = centre.y - halfSize.y; y < centre.y + halfSize.y;) {
        const glsl::Cell row = glsl::cellFrom(y, centre.y + halfSize.y, nearest, step);
        const float chord =
            halfSize.x *
            (face.isRound ? glsl::meanChord((y - centre.y) / halfSize.y, (row.end - centre.y) / halfSize.y) : 1);
        const float away = std::max(length(vec2(row.middle, centre.z)), 1e-3F * nearest);
        for (float x = centre.x - chord; x < centre.x + chord;) {
            const glsl::Cell cell = glsl::cellFrom(x, centre.x + chord, away, step);
            const float squared = cell.middle * cell.middle + away * away;
            const vec3 direction =
                glsl::mirroredIf(isMirrored, {cell.middle, row.middle, centre.z}) / std::sqrt(squared);
            if (const float weight = weightAlong(direction); weight > 0)
                sum += intensityOf(distribution, SeenFace::leaving(direction)) *
                       (weight * cell.width * row.width / squared);
            x = cell.end;
        }
        y = row.end;
    }
    return vec3(sum) * (face.share / glsl::areaOf(halfSize, face.isRound));
}

} // namespace lampwright
