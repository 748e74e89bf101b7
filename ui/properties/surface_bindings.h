#pragma once

#include "render/scene/changed_material.h"
#include "ui/widgets/binding.h"

// The rows that edit one material or part of a model. Each asks its subject anew, so one set serves them all.

namespace lampwright {

/// Nothing if the object has gone, or its model lacks that material.
std::optional<ChangedMaterial> materialAt(const Scene& scene, const PickedSurface& surface);

/// They show what is in effect, whoever set it, with fractions of light in percent.
std::vector<Binding> materialBindings(const std::function<PickedSurface()>& subject);

Binding partStateBinding(const std::function<PickedSurface()>& subject);

} // namespace lampwright
