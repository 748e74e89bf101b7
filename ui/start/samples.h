#pragma once

#include "ui/start/trades.h"

#include <span>

namespace lampwright {

struct Sample {
    const char* name; ///< Of its project in resources/samples, and of any picture in resources/start.
    Trade trade;
    const char* title;
    const char* text;
    const char* wantedSwitch = nullptr; ///< The name of one that is turned on with it.

    QString path() const { return QString(":/samples/%1.lamp").arg(name); }
};

/// Those of the start page. The last is the first lesson.
std::span<const Sample> startingSamples();
std::span<const Sample> lessons();

} // namespace lampwright
