#include "ui/viewport/plan.h"

#include "render/scene/rounding.h"

namespace lampwright {

bool hasLevelCut(const Camera& camera)
{
    return camera.cut && normalize(camera.cutFaces).y > 0.999;
}

bool isPlan(const Camera& camera)
{
    return hasLevelCut(camera) && camera.orthographic && normalize(camera.position - camera.target).y > 0.999;
}

double floorLevelOf(const Scene& scene, const Camera& camera)
{
    if (!hasLevelCut(camera))
        return 0;
    double floor = withoutNoise(camera.cut->y - usualCutHeight);
    for (const Storey& storey : storeysOf(scene.rooms))
        if (storey.floor < camera.cut->y && camera.cut->y <= storey.ceiling)
            floor = storey.floor;
    return floor;
}

dvec2 storeyHeights(const Scene& scene, const Camera& camera)
{
    constexpr double slack = 0.05;
    dvec2 heights(-infinity, infinity);
    if (!hasLevelCut(camera))
        return heights;
    const double floor = floorLevelOf(scene, camera);
    for (const Storey& storey : storeysOf(scene.rooms)) {
        if (storey.floor < floor)
            heights.x = floor - slack;
        else if (storey.floor > floor)
            heights.y = std::min(heights.y, storey.floor - slack);
    }
    return heights;
}

} // namespace lampwright
