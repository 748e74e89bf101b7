#pragma once

#include "render/report/sheet.h"
#include "render/scene/light.h"
#include "render/scene/photometry.h"

namespace lampwright {

/// The distributions of light that a rig uses.
struct Curves {
    struct Kind {
        QString code; ///< "P1", as in the schedule.
        Light first;
        QStringList names;  ///< Of all the lights that have it.
        bool isEven = true; ///< Whether they also share their output, power and size.
    };

    std::vector<Kind> kinds;
    std::vector<QString> codes; ///< For each light; empty where it has no curve, as a sun or a parallel beam.
    size_t leftOut = 0;         ///< Lights whose formulas would make too many curves. A profile always has its own.
};

Curves curvesOf(const std::vector<Light>& lights);

/// What sets a light apart from others of its type: its beam, size or product. May be empty.
QString detailOf(const Light& light);

/// Its type, and that detail.
QString descriptionOf(const Light& light);

/// Whether it has a polar curve, which a sun or a parallel beam has not.
bool hasCurve(const Light& light);

/// Of a light that has a curve; before dimmer, colour and gobo.
Photometry photometryOf(const Light& light);

Pages curvePages(const std::vector<Curves::Kind>& all);

} // namespace lampwright
