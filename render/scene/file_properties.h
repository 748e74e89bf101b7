#pragma once

#include "render/scene/property.h"
#include "render/scene/scene.h"

// Finds the files that a scene uses by the property table, so that a new kind of link needs no more than its row.

namespace lampwright {

/// The path of the first file that `owner` uses and lacks; empty if there is none.
template <typename Owner>
QString missingFileOf(const Owner& owner)
{
    for (const Property<Owner>& property : propertiesOf<Owner>())
        if (isFileKind(property.kind) && property.appliesTo(owner))
            if (const FileLink link = std::get<FileLink>(property.get(owner)); link.isMissing())
                return link.path;
    return {};
}

/// Lets `visit` see, and change, every link that is set: in objects, lights, plans, cues, looks and variants.
void visitLinks(Scene& scene, const std::function<void(FileLink&)>& visit);

} // namespace lampwright
