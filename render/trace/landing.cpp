#include "render/trace/landing.h"

namespace lampwright {

Landing land(const RayScene& rays, const Segment& ray, Hit hit, const Sampler& sampler)
{
    constexpr float leastStop = 0.04F; // Or a faint reflection of a strong light would come in rare bursts.
    Landing landing;
    Passage passage(rays, ray.direction);
    for (; hit; ++landing.rays) {
        landing.coverage = passage.cross(hit);
        const Coverage& coverage = landing.coverage;
        const float passing = largestOf(coverage.passing);
        const float stopping = coverage.opacity() + coverage.mirrored;
        const float chance = passing > 0 ? std::max(stopping / (stopping + passing), stopping > 0 ? leastStop : 0) : 1;
        if (chance == 1 || sampler.branch(~landing.rays).number(sobolDimensions) < chance) {
            landing.hit = hit;
            landing.factor /= chance;
            break;
        }
        landing.tint *= coverage.passing;
        landing.factor /= 1 - chance;
        hit = rays.intersect(ray.beyond(hit.distance), Sight::Light);
    }
    return landing;
}

} // namespace lampwright
