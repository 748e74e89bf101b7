#pragma once

#include <QStringList>

namespace lampwright {

/// How a sky's luminance varies, as the CIE's and Perez's both do: (1 + a·exp(b / cos Z)) · (base + c·exp(d·X) +
/// e·cos²X), at Z from the zenith and X from the sun.
struct SkyShape {
    float a = 0;
    float b = -1;
    float c = 0;
    float d = -1;
    float e = 0;
    float base = 1;
    bool isTraditional = false; ///< It is 1 + 2 cos Z instead.

    /// Above the horizon, in no particular unit.
    float luminanceAt(float cosFromZenith, float cosFromSun) const;
    bool followsSun() const { return c != 0 || e != 0; }
    bool operator==(const SkyShape&) const = default;
};

enum class Cloud { Overcast, Broken, Clear };

/// One of the CIE's standard skies (ISO 15469).
struct CieSky {
    const char* name;
    SkyShape shape;
    Cloud cloud;
    bool showsSun;
    float blueness; ///< From 0 for grey to 1 for the clearest.
};

inline constexpr int cieSkyCount = 16;
inline constexpr int cieClear = 12;
inline constexpr int cieOvercast = 16;

/// From 1 to 16.
const CieSky& cieSky(int type);

} // namespace lampwright
