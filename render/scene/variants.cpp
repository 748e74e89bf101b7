#include "render/scene/variants.h"

#include "render/scene/names.h"
#include "render/scene/rig_insertion.h"

namespace lampwright {
namespace {

Scene designIn(const Scene& scene)
{
    return {.lights = scene.lights, .cues = scene.cues, .looks = scene.looks, .layouts = scene.layouts};
}

} // namespace

QString designNameOf(const Scene& scene)
{
    return scene.designName.isEmpty() ? uniqueName("Working design", namesOf(scene.variants)) : scene.designName;
}

std::vector<Item> designsOf(const Scene& scene)
{
    std::vector<Item> designs(scene.variants.begin(), scene.variants.end());
    designs.push_back({.id = 0, .name = designNameOf(scene)});
    std::ranges::stable_sort(designs, {}, [](const Item& design) { return design.name.toCaseFolded(); });
    return designs;
}

QString freeDesignName(const Scene& scene, const QString& wanted)
{
    return uniqueName(wanted, namesOf(designsOf(scene)));
}

void keepAsVariant(Scene& scene, const QString& name)
{
    // With ids of its own, so that a switch is never taken for an edit of the same lights.
    Scene copy;
    insertRig(copy, designIn(scene));
    scene.variants.push_back({{.name = freeDesignName(scene, name)}, std::make_shared<const Scene>(std::move(copy))});
}

void switchToVariant(Scene& scene, Id variant)
{
    Variant* slot = findById(scene.variants, variant);
    if (!slot)
        return;
    const auto design = std::exchange(slot->design, std::make_shared<const Scene>(designIn(scene)));
    scene.designName = std::exchange(slot->name, designNameOf(scene));
    scene.lights = design->lights;
    scene.cues = design->cues;
    scene.looks = design->looks;
    scene.layouts = design->layouts;
}

void followInVariants(Scene& scene, const Scene& before,
                      const std::function<void(Scene& now, const Scene& before)>& follow)
{
    if (scene.rooms == before.rooms)
        return;
    for (Variant& variant : scene.variants) {
        Scene old = *variant.design;
        Scene now = old;
        old.rooms = before.rooms;
        now.rooms = scene.rooms;
        follow(now, old);
        if (Scene design = designIn(now); design != *variant.design)
            variant.design = std::make_shared<const Scene>(std::move(design));
    }
}

} // namespace lampwright
