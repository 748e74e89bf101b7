#pragma once

#include "render/scene/polygon.h"

#include <QString>

namespace lampwright {

/// What a line stands for, as far as the names of its layer and block tell.
enum class LineRole {
    Unknown,
    Wall,
    Door,
    Window,
    Opening, ///< A door or a window.
    Room,    ///< An outline drawn to state a room's area.
    Other,
};

/// The lines and words of a plan, in its own units. The top of the sheet is -z. Never changed once shared.
struct Drawing {
    struct Stroke {
        std::vector<dvec2> points; ///< Two or more. A closed one ends with its first.
        LineRole role = LineRole::Unknown;
        double width = 0;
        dvec2 centre{0}; ///< With `radius`, a circle that holds it.
        double radius = 0;

        bool isClosed() const { return points.size() > 3 && points.front() == points.back(); }
    };

    /// An arc that could be a door's swing. It is among the strokes too.
    struct Swing {
        dvec2 centre;
        std::array<dvec2, 2> ends;
        LineRole role = LineRole::Unknown;
    };

    struct Label {
        QString text; ///< Line breaks are kept.
        dvec2 position;
        double height = 0;
        bool isOnRoomLayer = false;
    };

    std::vector<Stroke> strokes; ///< The largest first.
    std::vector<Swing> swings;
    std::vector<Label> labels;
    dvec2 low{0}; ///< With `high`, its extent without strays far from the rest.
    dvec2 high{0};
    double statedUnit = 0; ///< In metres; 0 where the file has none.
};

} // namespace lampwright
