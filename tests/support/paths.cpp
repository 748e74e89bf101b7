#include "tests/support/paths.h"

#include <QDir>

namespace lampwright::test {

QString programPath()
{
    return LAMPWRIGHT_PROGRAM;
}

QString sourcePath(const QString& relative)
{
    return QDir::cleanPath(QDir(LAMPWRIGHT_SOURCE_DIR).filePath(relative));
}

QString sharedPath(const QString& relative)
{
    return sourcePath("../shared/" + relative);
}

} // namespace lampwright::test
