#pragma once

#include "render/trace/walk.h"

namespace lampwright {

/// The random numbers for one vertex's highlights.
struct HighlightDice {
    vec2 place;   ///< On a light.
    float cutoff; ///< Lights with less chance than this are left out.
    Sampler many; ///< For picking among many lights.
};

/// Adds the direct light that a vertex's polish mirrors. Lights far from its mirrored direction are seldom sampled.
void addHighlights(Walk& walk, const Vertex& vertex, const HighlightDice& dice, const Walk::Destination& destination);

} // namespace lampwright
