#include "render/scene/file_properties.h"

#include "render/scene/looks.h"

namespace lampwright {
namespace {

template <typename Owner>
void visitLinksOf(std::vector<Owner>& owners, const std::function<void(FileLink&)>& visit)
{
    for (const Property<Owner>& property : propertiesOf<Owner>()) {
        if (!isFileKind(property.kind))
            continue;
        for (Owner& owner : owners) {
            if (FileLink link = std::get<FileLink>(property.get(owner)); link.isSet()) {
                visit(link);
                property.set(owner, link);
            }
        }
    }
}

} // namespace

void visitLinks(Scene& scene, const std::function<void(FileLink&)>& visit)
{
    visitLinksOf(scene.objects, visit);
    visitLinksOf(scene.lights, visit);
    visitLinksOf(scene.underlays, visit);
    visitCuesAndLooks(scene, [&](Look& look) {
        for (CueChange& change : look.lights)
            for (auto& [key, value] : change.values)
                if (auto* link = std::get_if<FileLink>(&value); link && link->isSet())
                    visit(*link);
    });
    for (Variant& variant : scene.variants) {
        Scene design = *variant.design;
        visitLinks(design, visit);
        if (design != *variant.design)
            variant.design = std::make_shared<const Scene>(std::move(design));
    }
}

} // namespace lampwright
