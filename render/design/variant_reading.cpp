#include "render/design/variant_reading.h"

#include "render/design/room_check.h"
#include "render/lights/traits.h"
#include "render/scene/installed.h"
#include "render/scene/looks.h"
#include "render/scene/playback.h"
#include "render/scene/variants.h"
#include "render/trace/measure.h"

namespace lampwright {
namespace {

VariantReading installationOf(const Scene& base)
{
    double area = 0;
    for (const Room& room : base.rooms)
        area += areaOf(room.outline);
    const auto add = [](std::optional<double>& sum, const std::optional<double>& watts, double share) {
        sum = sum && watts ? std::optional(*sum + share * *watts) : std::nullopt;
    };
    VariantReading reading{.watts = 0, .wattsPerM2 = area > 0 ? std::optional(0.0) : std::nullopt};
    for (const Light& light : installedLights(base)) {
        if (!traitsOf(light).hasPosition)
            continue;
        ++reading.luminaires;
        add(reading.watts, wattsOf(light), 1);
        if (roomAt(base.rooms, light.position))
            add(reading.wattsPerM2, wattsOf(light), 1 / area);
    }
    return reading;
}

} // namespace

VariantReading readVariant(Scene base, Id variant, const QString& look, const MeasureOptions& options,
                           const Progress& progress)
{
    switchToVariant(base, variant);
    VariantReading reading = installationOf(base);
    const Look* own = lookNamed(base, look);
    reading.isInLook = own != nullptr;
    const Scene shown = own ? sceneInLook(base, *own) : base;
    const double roomsPart = shown.meters.empty() ? 1 : shown.rooms.empty() ? 0 : 0.7;
    reading.rooms = checkRooms(shown, options, progress.stage(0, roomsPart));
    reading.meters = measure(shown, options, progress.stage(roomsPart, 1));
    return reading;
}

} // namespace lampwright
