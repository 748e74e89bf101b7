#pragma once

#include "ui/viewport/tool_context.h"

namespace lampwright {

/// The name that a light of this profile starts with: the product's where that is short, else the file's.
QString luminaireName(const FileLink& profile);

/// A luminaire for `point` in view. It hangs from the ceiling there, clear of
/// a wall and with C0 towards it. The library's aimed fixtures stand off and point at it instead.
Light luminaireFor(const ToolContext& context, const FileLink& profile, const dvec3& point);

/// Makes luminaires of these lights, with the file's own output and opening. Place, aim, dimmer and colour stay, and
/// suns are left alone.
void swapLuminaires(Scene& scene, const std::vector<Id>& ids, const FileLink& profile);

/// A quarter turn about its aim, which takes C0 to where C90 was. An opening that the user has stated stays put.
void turnPhotometry(Light& light);

} // namespace lampwright
