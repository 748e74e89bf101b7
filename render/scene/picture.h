#pragma once

#include "render/scene/geometry.h"

#include <QImage>

#include <span>
#include <vector>

namespace lampwright {

/// What a picture's pixels hold.
enum class View {
    Lit,       ///< cd/m², shown with exposure and a tone map.
    Lux,       ///< RGB lux on the visible surface, shown in false colour.
    Luminance, ///< cd/m², shown in false colour.
};

/// Linear RGB, row by row from the top.
struct Picture {
    ivec2 size{0};
    std::vector<vec3> pixels;

    const vec3& at(int x, int y) const { return pixels[static_cast<size_t>(y) * size.x + x]; }
};

/// False colour is logarithmic, over `decades` up to `top`.
struct FalseColorScale {
    double top = 1000;
    double decades = 3;

    bool operator==(const FalseColorScale&) const = default;
};

/// How linear pixels become screen colours.
struct Display {
    View view = View::Lit;
    double exposure = 0; ///< EV100, for View::Lit.
    FalseColorScale scale;
    std::optional<double> whiteBalance;

    bool operator==(const Display&) const = default;
};

/// The factor from cd/m² to tone map input.
double exposureFactor(double ev100);

/// The same for each channel, with the white balance.
vec3 gainOf(const Display& display);

/// Meters a picture from a sample of its luminances. An `exposure` that is given is kept.
Display meteredDisplay(View view, std::optional<double> exposure, std::vector<float> luminances);
Display meteredDisplay(View view, std::optional<double> exposure, const Picture& picture);

/// The picture as on screen.
QImage displayed(const Picture& picture, const Display& display);

/// A finished picture, both linear and as on screen.
struct Still {
    Picture picture;
    QImage image;
};

} // namespace lampwright
