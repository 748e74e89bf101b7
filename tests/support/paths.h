#pragma once

#include <QFileInfo>
#include <QString>

namespace lampwright::test {

/// The built `lampwright` program.
QString programPath();

/// A file of this repository.
QString sourcePath(const QString& relative);

/// A file of the optional `shared` folder beside the repository, which holds other people's models and photometry.
QString sharedPath(const QString& relative);

} // namespace lampwright::test

#define SKIP_WITHOUT_SHARED()                                                                                          \
    if (!QFileInfo::exists(lampwright::test::sharedPath("data")))                                                      \
    QSKIP("there is no shared folder beside the repository")
