#pragma once

#include "render/scene/error.h"

#include <QByteArrayList>

namespace lampwright {

struct ChildLimits {
    qint64 seconds; ///< Of processor time.
    qint64 bytes;   ///< Of memory, beyond what the child has once it holds its inputs.
};

/// Has `program` work on `inputs` and returns its result, so that a crash, an endless loop or a huge allocation in it
/// is only an Error here. Also throws Cancelled.
QByteArray runChild(const QString& program, const QByteArrayList& inputs, const ChildLimits& limits,
                    const Progress& progress);

/// The whole of that program's main(). What `work` throws becomes runChild()'s Error.
int serveAsChild(const std::function<QByteArray(const QByteArrayList& inputs)>& work);

} // namespace lampwright
