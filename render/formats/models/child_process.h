#pragma once

#include "render/scene/error.h"

#include <QByteArray>

namespace lampwright {

struct ChildLimits {
    qint64 seconds; ///< Of processor time.
    qint64 bytes;   ///< Of memory, beyond what this process has.
};

/// Runs `work` in a copy of this process and returns its result, so that a crash, an endless loop or a huge
/// allocation in it is only an Error here. `work` must not use other threads. Also throws Cancelled.
QByteArray runInChild(const std::function<QByteArray()>& work, const ChildLimits& limits, const Progress& progress);

} // namespace lampwright
