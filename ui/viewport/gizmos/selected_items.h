#pragma once

#include "render/scene/item_kinds.h"
#include "ui/viewport/tool.h"

#include <glm/gtc/quaternion.hpp>

namespace lampwright {

/// Copies of what is selected, and the edits that move, turn and scale them as one.
class SelectedItems {
public:
    /// A sun has no position, so it is left out unless `withSuns`.
    SelectedItems(const ToolContext& context, bool withSuns);

    size_t count() const { return selectableCount(m_items); }
    /// The mean of the items' centres.
    const dvec3& pivot() const { return m_pivot; }
    /// The position that snapping puts on the grid: the active item's.
    const dvec3& reference() const { return m_reference; }
    /// The object that is all of the selection, or null.
    const Object* soleObject() const
    {
        return count() == 1 && !m_items.objects.empty() ? m_items.objects.data() : nullptr;
    }
    bool canRotate() const;
    bool canScale() const;

    /// Takes reference() to `position`.
    Document::Edit movedTo(const dvec3& position) const;
    Document::Edit rotated(const glm::dquat& turn) const;
    /// Along the sole object's own axes; with any other selection the factors must be equal.
    Document::Edit scaled(const dvec3& factors) const;

private:
    /// A copy with every position mapped.
    SelectedItems placed(const std::function<dvec3(const dvec3&)>& map) const;
    Document::Edit asEdit() &&;

    Scene m_items;
    dvec3 m_pivot{0};
    dvec3 m_reference{0};
};

} // namespace lampwright
