#include "render/trace/traced_still.h"

#include "render/trace/traced_picture.h"

namespace lampwright {

Still tracedStill(const Scene& scene, const ivec2& size, View view, const TracedStillOptions& options,
                  const Progress& progress)
{
    TracedPicture traced(scene, size, view, options.bounces);
    traced.refine(options.samples, progress);
    if (!options.forTheEye)
        return {traced.picture(), {}};
    Still still{traced.smoothed()};
    still.image = displayed(
        still.picture, options.display ? *options.display : meteredDisplay(view, scene.camera.exposure, still.picture));
    return still;
}

} // namespace lampwright
