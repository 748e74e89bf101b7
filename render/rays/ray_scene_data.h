#pragma once

#include "render/rays/embree.h"
#include "render/rays/ray_scene.h"
#include "render/scene/solids.h"

#include <set>

// What RayScene's own source files share.

namespace lampwright {

/// Some of the parts, each under its index among them all. Ray masks would need only one Embree scene, but some builds
/// of Embree ignore them.
using RayLayer = std::shared_ptr<RTCSceneTy>;

/// The parts that stand still, and those of objects that are being moved. Either is null where it has none.
using RayLayers = std::array<RayLayer, 2>;

/// A part's vertices in the RayScene's space.
struct PlacedPart {
    const Part* part = nullptr;
    const vec3* positions = nullptr; ///< Owned by Embree.
    const vec3* normals = nullptr;   ///< The same. Null where none varies across a triangle.
    const glm::uvec3* triangles = nullptr;
    bool mirrored = false;
    /// For glass. Once the scene is built, a skin round a hollow counts as enclosing the glass outside it.
    std::shared_ptr<Solids> solids;
};

struct RayScene::Data {
    std::vector<Object> objects;
    std::set<Id> moving;
    std::shared_ptr<const Data> founder; ///< If the still layers are another's, which they point into.
    std::vector<Part> parts;
    std::vector<PlacedPart> placed;
    Box bounds;
    dvec3 origin{0};
    float radius = 0;
    bool hasUnseen = false;
    RayLayers solid;
    RayLayers translucent;

    /// Builds the layers, but takes the still ones from `founder` where there is one.
    void build();
    bool isFresh(const Part& part) const { return !founder || moving.contains(part.object); }
};

/// The hit in one lane of a filter's arguments.
inline Hit candidateHit(const RTCFilterFunctionNArguments& arguments, unsigned lane)
{
    return {.part = RTCHitN_geomID(arguments.hit, arguments.N, lane),
            .triangle = RTCHitN_primID(arguments.hit, arguments.N, lane),
            .barycentric = {RTCHitN_u(arguments.hit, arguments.N, lane), RTCHitN_v(arguments.hit, arguments.N, lane)}};
}

inline void skipCutawayBacks(const RTCFilterFunctionNArguments* arguments)
{
    const auto& placed = *static_cast<const PlacedPart*>(arguments->geometryUserPtr);
    if (!placed.part->mesh->cutaway)
        return;
    const unsigned count = arguments->N;
    for (unsigned lane = 0; lane < count; ++lane) {
        const float facing = RTCHitN_Ng_x(arguments->hit, count, lane) * RTCRayN_dir_x(arguments->ray, count, lane) +
                             RTCHitN_Ng_y(arguments->hit, count, lane) * RTCRayN_dir_y(arguments->ray, count, lane) +
                             RTCHitN_Ng_z(arguments->hit, count, lane) * RTCRayN_dir_z(arguments->ray, count, lane);
        if ((facing > 0) != placed.mirrored)
            arguments->valid[lane] = 0;
    }
}

inline float largestMagnitude(const vec3& v)
{
    return largestOf(abs(v));
}

} // namespace lampwright
