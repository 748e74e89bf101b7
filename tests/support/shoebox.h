#pragma once

#include "render/scene/scene.h"
#include "tests/support/daylight.h"

#include <QDate>

// The side-lit office that Radiance's figures in tests/data/daylight/shoebox.csv are for, and weather that is made up.

namespace lampwright::test {

/// 3.6 m wide, 8.4 m deep and 2.8 m high, with thin walls and a pane in the south one, which is at z = 8.4. Its meter
/// has 84 points.
inline Scene sideLitOffice()
{
    const dvec3 low(0.3, 1, 8.4);
    const dvec3 high(3.3, 2.5, 8.4);
    Scene scene{.objects = boxWithHole({3.6, 2.8, 8.4}, low, high, 0.5)};
    for (Object& face : scene.objects)
        if (face.position.y == 0 || face.position.y == 2.8)
            face.material->color = dvec3(face.position.y == 0 ? 0.2 : 0.7);
    scene.objects.push_back(rectangleBetween(low, high, paneOf(0.65)));
    scene.meters = {gridMeter({1.8, 0.76, 4.2}, {0, 1, 0}, {3.6, 8.4}, {6, 14})};
    scene.meters[0].name = "Desks";
    return scene;
}

/// A year in which every hour from `first` to `last` o'clock has that many W/m², and the others are dark.
inline QByteArray steadyYear(int direct, int diffuse, int first = 8, int last = 18)
{
    return epwText({2025, 1, 1}, 365, [=](const QDate& /*date*/, int hour) {
        return hour > first && hour <= last ? QByteArray::number(direct) + ',' + QByteArray::number(diffuse) : "0,0";
    });
}

} // namespace lampwright::test
