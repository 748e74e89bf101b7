#pragma once

#include "render/scene/material_change.h"
#include "render/scene/optics.h"

namespace lampwright {

/// One of a model's materials as a project has it.
struct ChangedMaterial {
    std::shared_ptr<const Material> material;
    bool keepsVertexColors = true;
    Optics optics;
};

/// A pattern is kept wherever only its brightness changes. The same arguments give the same material again while that
/// is in use, so that engines need not load it twice. Safe from any thread.
ChangedMaterial changedMaterial(const MaterialUse& use, const MaterialChange& change);

/// Whether it says how much light the material reflects or passes, so that what the model says no longer matters.
inline bool statesOptics(const MaterialChange& change)
{
    return !change.finish.isEmpty() || change.color || change.reflectance || change.transmittance;
}

/// The same mesh with white for its vertex colours.
std::shared_ptr<const Mesh> withoutVertexColors(const std::shared_ptr<const Mesh>& mesh);

} // namespace lampwright
