#include "render/scene/weather.h"

#include <cmath>

namespace lampwright {

bool Weather::hasLeapDay() const
{
    return hours[24 * dayOf(2, 29) + 12].has_value();
}

std::optional<Radiation> Weather::at(const QDate& date, double hour) const
{
    const int day = dayOf(date.month(), date.day());
    const int first = 24 * (day == dayOf(2, 29) && !hasLeapDay() ? day - 1 : day);
    const auto own = static_cast<int>(std::floor(hour));
    const auto entry = [&](int index) { return hours[(first + index + hours.size()) % hours.size()]; };
    const double offset = hour - own - 0.5;
    const std::optional<Radiation> near = entry(own);
    const std::optional<Radiation> far = entry(own + (offset < 0 ? -1 : 1));
    if (!near || !far)
        return near;
    const double part = std::abs(offset);
    return Radiation{std::lerp(near->direct, far->direct, part), std::lerp(near->diffuse, far->diffuse, part),
                     std::lerp(near->dewPoint, far->dewPoint, part)};
}

} // namespace lampwright
