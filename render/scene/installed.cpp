#include "render/scene/installed.h"

#include "render/scene/playback.h"

#include <unordered_set>

namespace lampwright {

std::vector<Light> installedLights(const Scene& base)
{
    std::unordered_set<Id> used;
    for (const Light& state : lightStates(base))
        if (state.enabled && state.dimmer > 0)
            used.insert(state.id);
    std::vector<Light> lights = base.lights;
    std::erase_if(lights, [&](const Light& light) { return !used.contains(light.id); });
    return lights;
}

} // namespace lampwright
