#pragma once

#include "render/scene/meter.h"
#include "render/trace/reading.h"

#include <QLocale>

#include <span>

namespace lampwright {

/// The mean lux on the lit side of a subject against that on its shadow side.
struct MeterRatio {
    QString lit;
    QString shadow;
    std::optional<double> ratio; ///< Nothing where either is dark.
    bool settled = false;

    double stops() const { return std::log2(ratio.value_or(1)); }
    /// "4.0:1, 2.0 stops"
    QString text(const QLocale& locale) const;
};

MeterRatio ratioBetween(const Meter& lit, const MeterReading& litReading, const Meter& shadow,
                        const MeterReading& shadowReading);

/// One for each meter that is set `against` another. The readings are the meters', in their order.
std::vector<MeterRatio> ratiosOf(std::span<const Meter> meters, std::span<const MeterReading> readings);

} // namespace lampwright
