#include "ui/properties/layout_section.h"

namespace lampwright {
namespace {

/// The floor under a layout that hangs above it, which is where lights most often point.
dvec3 likelyTarget(const Layout& layout)
{
    return {layout.position.x, layout.position.y > 0 ? 0 : layout.position.y - 1, layout.position.z};
}

} // namespace

Section layoutSection(const Layout& layout)
{
    const bool isStrip = layout.shape == LayoutShape::Strip;
    Section section{isStrip ? "LED strip" : "Layout"};
    for (const Property<Layout>& property : propertiesOf<Layout>()) {
        // The Rotate tool turns a layout, and does it better than typed vectors would.
        if (!property.appliesTo(layout) || property.key == "direction" || property.key == "across")
            continue;
        if (isStrip && property.key == "shape")
            continue;
        const auto reader = [id = layout.id](const std::function<Value(const Layout&)>& read) {
            return [id, read](const Scene& scene, size_t) {
                const Layout* found = findById(scene.layouts, id);
                return found ? read(*found) : Value();
            };
        };
        const auto set = [id = layout.id, &property](Scene& scene, size_t, const Value& value) {
            if (const Layout* found = findById(scene.layouts, id)) {
                Layout changed = *found;
                property.set(changed, value);
                changeLayout(scene, std::move(changed));
            }
        };
        section.bindings.push_back({.info = property,
                                    .name = "layout." + property.key,
                                    .count = 1,
                                    .get = reader(property.get),
                                    .fallback = reader(likelyTarget),
                                    .set = set});
        section.bindings.back().info.choices.removeAll("path"); // A strip is drawn.
    }
    return section;
}

} // namespace lampwright
