#pragma once

#include "render/scene/photometry.h"

#include <memory>
#include <optional>

// A luminaire's own axes are GLDF's: C0 is +X, C90 is +Y, gamma 0 is −Z, and a ceiling is at Z = 0.

namespace lampwright {

/// Where in a luminaire an emitter sits.
struct Seat {
    dvec3 position{0};
    dmat3 turn{1};
    dvec2 size{0}; ///< Of its opening; 0 leaves that to its photometry.
    bool isRound = false;
    bool isAdjustable = false; ///< It tilts on a joint.
};

/// One emitter of a luminaire.
struct Outlet {
    std::shared_ptr<const Photometry> table;
    double gain = 1; ///< Multiplies the table's intensities.
    double watts = 0;
    double temperature = 0;
    double cri = 0;
    dvec3 angles{0}; ///< Turn the table within its seat, as turnOfAngles() does,
    double roll = 0; ///< after these degrees about gamma 0.
    std::optional<Seat> seat;
};

/// Degrees about Z, then about the turned X, then about the turned Y.
dmat3 turnOfAngles(const dvec3& degrees);

/// All the outlets as one luminaire, with gaps where that could change a reading. Throws Error.
Photometry assembled(std::vector<Outlet> outlets);

} // namespace lampwright
