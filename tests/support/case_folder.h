#pragma once

#include "tests/support/paths.h"

#include <filesystem>

namespace lampwright::test {

/// Copies a folder of tests/data/cases/files to where a test may change it.
inline void copyCase(const QString& name, const QString& to)
{
    std::filesystem::copy(QFileInfo(sourcePath("tests/data/cases/files/" + name)).filesystemFilePath(),
                          QFileInfo(to).filesystemFilePath(), std::filesystem::copy_options::recursive);
}

} // namespace lampwright::test
