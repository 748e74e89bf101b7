#include "ui/properties/surface_bindings.h"

#include "render/scene/model_parts.h"
#include "render/scene/rounding.h"

namespace lampwright {
namespace {

MaterialChange changeAt(const Scene& scene, const PickedSurface& surface)
{
    const Object* object = findById(scene.objects, surface.object);
    return object && object->materials.contains(surface.material) ? object->materials.at(surface.material)
                                                                  : MaterialChange();
}

Value inEffect(const QString& key, const ChangedMaterial& changed)
{
    if (key == "color")
        return clamp(changed.optics.color, 0.0, 1.0);
    if (key == "roughness")
        return changed.material->roughness;
    return roundedToStep(100 * (key == "reflectance" ? changed.optics.reflectance : changed.optics.transmittance), 0.1);
}

/// A later choice takes the place of the earlier ones that would hide it.
void makeRoomFor(const QString& key, MaterialChange& change)
{
    if (key == "finish")
        change = {.unknown = change.unknown};
    if (key == "color")
        change.reflectance.reset();
    if (key == "color" && change.transmittance > 0)
        change.transmittance.reset();
}

} // namespace

std::optional<ChangedMaterial> materialAt(const Scene& scene, const PickedSurface& surface)
{
    const Object* object = findById(scene.objects, surface.object);
    const auto uses = materialUsesOf(object ? object->model.model : nullptr);
    const MaterialUse* use = findUse(*uses, surface.material);
    return use ? std::optional(changedMaterial(*use, changeAt(scene, surface))) : std::nullopt;
}

std::vector<Binding> materialBindings(const std::function<PickedSurface()>& subject)
{
    std::vector<Binding> bindings;
    for (const Property<MaterialChange>& row : propertiesOf<MaterialChange>()) {
        const bool isPercent = row.key == "reflectance" || row.key == "transmittance";
        Binding& binding = bindings.emplace_back(Binding{.info = row, .name = "surface." + row.key, .count = 1});
        binding.info.optional = false;
        if (isPercent) {
            binding.info.unit = "%";
            binding.info.range = {0, 100};
        }
        binding.get = binding.fallback = [subject, &row](const Scene& scene, size_t) {
            return row.optional
                       ? inEffect(row.key,
                                  materialAt(scene, subject()).value_or(ChangedMaterial{std::make_shared<Material>()}))
                       : row.get(changeAt(scene, subject()));
        };
        binding.set = [subject, &row, isPercent](Scene& scene, size_t, const Value& value) {
            Object* object = findById(scene.objects, subject().object);
            if (!object)
                return;
            MaterialChange& change = object->materials[subject().material];
            makeRoomFor(row.key, change);
            row.set(change, isPercent ? roundedToDigits(std::get<double>(value) / 100, 9) : value);
            if (change == MaterialChange())
                object->materials.erase(subject().material);
        };
    }
    return bindings;
}

Binding partStateBinding(const std::function<PickedSurface()>& subject)
{
    Binding binding{.info = partStateProperty(), .name = "surface.state", .count = 1};
    binding.info.choices.prepend("shown");
    binding.get = binding.fallback = [subject](const Scene& scene, size_t) {
        const Object* object = findById(scene.objects, subject().object);
        return object && object->parts.contains(subject().part)
                   ? partStateProperty().choices[static_cast<int>(object->parts.at(subject().part))]
                   : QString("shown");
    };
    binding.set = [subject](Scene& scene, size_t, const Value& value) {
        Object* object = findById(scene.objects, subject().object);
        const qsizetype state = partStateProperty().choices.indexOf(std::get<QString>(value));
        if (object && state < 0)
            object->parts.erase(subject().part);
        else if (object)
            object->parts[subject().part] = static_cast<PartState>(state);
    };
    return binding;
}

} // namespace lampwright
