#include "render/report/inventory.h"

#include "render/design/room_reach.h"
#include "render/design/ugr_table.h"
#include "render/lights/traits.h"
#include "render/scene/installed.h"
#include "render/scene/lamp_color.h"
#include "render/scene/rounding.h"

namespace lampwright {
namespace {

constexpr size_t mostTypePages = 60;

auto articleOf(const Light& light, const QString& curve)
{
    const dvec2 size = traitsOf(light).hasSize ? sizeOf(light) : dvec2(light.radius);
    return std::tuple(descriptionOf(light), curve, size.x, size.y, roundedToDigits(lumensOf(light), 6), wattsOf(light),
                      listedTemperatureOf(light), criOf(light));
}

} // namespace

Inventory::Inventory(const Scene& scene, const Scene& base)
{
    const std::unordered_map<Id, size_t> installed = placesOf(installedLights(base));
    const std::vector<Id> homes = homesOf(scene);
    for (size_t i = 0; i < scene.lights.size(); ++i) {
        if (installed.contains(scene.lights[i].id)) {
            lights.push_back(scene.lights[i]);
            entries[lights.back().id] = {i + 1, homes[i]};
        }
    }
    curves = curvesOf(lights);

    std::map<decltype(articleOf({}, {})), size_t> places;
    size_t pages = 0;
    for (size_t i = 0; i < lights.size(); ++i) {
        const Light& light = lights[i];
        Entry& entry = entries[light.id];
        entry.curve = curves.codes[i];
        if (!traitsOf(light).hasPosition)
            continue;
        const auto [place, isNew] = places.try_emplace(articleOf(light, entry.curve), types.size());
        if (isNew)
            types.push_back({QString("L%1").arg(types.size() + 1), light, entry.curve});
        entry.type = place->second;
        LuminaireType& type = types[place->second];
        ++type.count;
        type.hasUgrTable = type.hasUgrTable || suitsUgrTable(light);
        const bool isPart = !scene.rooms.empty() || traitsOf(light).hasProfile;
        hasPartsList = hasPartsList || isPart;
        if (isNew && isPart && hasCurve(light))
            type.hasPage = ++pages <= mostTypePages;
    }
}

const LuminaireType* Inventory::typeOf(Id light) const
{
    const std::optional<size_t> type = entries.at(light).type;
    return type ? &types[*type] : nullptr;
}

std::vector<Light> Inventory::lightsIn(Id room) const
{
    std::vector<Light> found;
    std::ranges::copy_if(lights, std::back_inserter(found),
                         [&](const Light& light) { return entries.at(light.id).room == room; });
    return found;
}

} // namespace lampwright
