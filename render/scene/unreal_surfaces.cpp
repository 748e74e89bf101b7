#include "render/scene/unreal_surfaces.h"

#include "render/scene/changed_material.h"

#include <numeric>

namespace lampwright {

std::vector<UnrealSurface> unrealSurfacesOf(const Object& object)
{
    constexpr double whitest = 0.905;
    constexpr double blackest = 0.02;
    constexpr double leastArea = 4; // m²
    constexpr double leastShare = 0.02;
    if (!object.model.model || object.material)
        return {};
    const auto uses = materialUsesOf(object.model.model);
    const double whole =
        std::transform_reduce(uses->begin(), uses->end(), 0.0, std::plus(), std::mem_fn(&MaterialUse::area));
    std::vector<UnrealSurface> surfaces;
    for (const MaterialUse& use : *uses) {
        const double area = areaIn(object, use.area);
        if (area < leastArea || use.area < leastShare * whole)
            break;
        const auto change = object.materials.find(use.material->name);
        if (change != object.materials.end() && statesOptics(change->second))
            continue;
        const Optics optics = changedMaterial(use, {}).optics;
        const bool isMirror =
            use.material->metallic > 0.5 && !use.material->metallicRoughnessTexture && use.material->roughness < 0.2;
        if (optics.transmittance < 0.05 && !isMirror && (optics.reflectance > whitest || optics.reflectance < blackest))
            surfaces.push_back(
                {use.material->name, area, optics.reflectance, optics.reflectance > whitest ? 0.8 : 0.04});
    }
    return surfaces;
}

double areaIn(const Object& object, double modelArea)
{
    return modelArea * std::pow(std::abs(object.scale.x * object.scale.y * object.scale.z), 2.0 / 3);
}

} // namespace lampwright
