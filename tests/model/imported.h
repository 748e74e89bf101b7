#pragma once

#include "render/formats/import.h"
#include "tests/model/sample_files.h"
#include "tests/support/paths.h"

namespace lampwright::test {

inline QString casePath(const QString& name)
{
    return sourcePath("tests/data/cases/files/" + name);
}

inline const Model& modelOf(const ImportedModel& imported)
{
    return *imported.object.model.model;
}

inline Box boxOf(const ImportedModel& imported)
{
    return boundsOf(modelOf(imported).parts);
}

inline Material firstMaterialOf(const ImportedModel& imported)
{
    return *modelOf(imported).parts.at(0).material;
}

inline QStringList partNamesOf(const ImportedModel& imported)
{
    QStringList names;
    for (const Part& part : modelOf(imported).parts)
        names << part.name;
    return names;
}

} // namespace lampwright::test

/// Fails unless two points or colours lie within `tolerance` of each other.
#define VERIFY_CLOSE(actual, expected, tolerance) VERIFY_NEAR(distance(dvec3(actual), dvec3(expected)), 0, tolerance)
