#pragma once

#include "tests/support/paths.h"
#include "tests/support/scratch.h"

#include <QMap>

namespace lampwright::test {

struct Outcome {
    int status; ///< -1 for a crash, or a program that is not there.
    QByteArray out;
    QByteArray err;
};

/// Runs a program in `folder`, without a display unless `variables` name one.
Outcome runIn(const Scratch& folder, const QString& program, const QStringList& arguments,
              const QMap<QString, QString>& variables = {});

} // namespace lampwright::test
