#pragma once

#include "render/scene/formulas.h"
#include "render/scene/object.h"

#include <span>

namespace lampwright {

/// A stretch of a ray in a RayScene's own space: floats, in metres from RayScene::origin().
struct Segment {
    vec3 origin;
    vec3 direction; ///< Unit length.
    float length = std::numeric_limits<float>::infinity();
};

struct Hit {
    static constexpr unsigned none = ~0U;

    float distance = 0;
    unsigned part = none;
    unsigned triangle = 0;
    vec2 barycentric{0};

    explicit operator bool() const { return part != none; }
};

/// The geometry at a hit. Both normals are on the side that the ray came from.
struct SurfacePoint {
    vec3 position;
    vec3 faceNormal;
    vec3 normal; ///< Interpolated, without the normal map.
    /// Where rays that leave on this side start: clear of rounding error, and lifted on to the curved surface that the
    /// normals imply, so that a coarse mesh does not shade itself in steps.
    vec3 departure;
};

/// What stops a ray. The holes of cut-outs never do.
enum class Sight {
    Light,        ///< Every surface.
    Camera,       ///< All but the back faces of cutaway meshes.
    CameraOpaque, ///< As Camera, less translucent materials.
};

/// What a click lands on, in world space.
struct Pick {
    Id object = 0;
    dvec3 position{0};
    dvec3 normal{0}; ///< Interpolated, and towards the ray.
    dvec3 faceNormal{0};
};

/// The enabled objects' triangles, ready for ray queries from any number of threads.
class RayScene {
public:
    explicit RayScene(const std::vector<Object>& objects);
    ~RayScene();

    /// The RayScene of these objects. The latest is kept, so that picking, shadows and tracing share one; building
    /// another takes a moment for a large model. Safe from any thread.
    static std::shared_ptr<const RayScene> of(const std::vector<Object>& objects);

    /// Near the geometry, so that floats stay precise far from the world's origin.
    dvec3 origin() const;
    const std::vector<Part>& parts() const;

    std::optional<Pick> pick(const Ray& ray) const;

    Hit intersect(const Segment& segment, Sight sight) const;
    /// The same for many rays, quickest where neighbours in the list run close together.
    void intersect(std::span<const Segment> segments, Sight sight, std::span<Hit> hits) const;

    /// The RGB part of the light that gets along the segment, through any glass and cut-outs.
    vec3 transmittance(const Segment& segment) const;
    void transmittance(std::span<const Segment> segments, std::span<vec3> results) const;

    SurfacePoint surfaceAt(const Hit& hit, const vec3& rayDirection) const;

private:
    struct Data;
    std::unique_ptr<Data> m_data;
};

} // namespace lampwright
