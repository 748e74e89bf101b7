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
    float start = 0; ///< Surfaces nearer than this are passed.

    /// What is left behind the surface at `distance`, and any that coincide with it.
    Segment beyond(float distance) const;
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
    vec3 rebound;     ///< As `departure`, but not lifted, so that it never crosses another surface.
    float margin = 0; ///< The rounding error that they are clear of.
    unsigned part = Hit::none;

    /// Where rays that leave on the far side start.
    vec3 behind() const { return rebound - 3 * margin * faceNormal; }
    /// The same point as seen from there.
    SurfacePoint flipped() const { return {position, -faceNormal, -normal, behind(), behind(), margin, part}; }
};

/// What stops a ray. The holes of cut-outs never do.
enum class Sight {
    Light,        ///< Every surface.
    LightOpaque,  ///< As Light, less translucent materials.
    Camera,       ///< All but hidden parts and the back faces of cutaway meshes.
    CameraOpaque, ///< As Camera, less translucent materials.
    Translucent,  ///< Translucent materials alone.
    Fitter,       ///< As Camera, and hidden parts too: what lights are hung on and rooms are bounded by.
};

/// How neighbours in a list of rays run. It changes only the speed.
enum class Spread { Close, Scattered };

/// What a click lands on, in world space.
struct Pick {
    Id object = 0;
    dvec3 position{0};
    dvec3 normal{0}; ///< Interpolated, and towards the ray.
    dvec3 faceNormal{0};
    QString part; ///< In a model: this name and the next.
    QString material;
};

/// The enabled objects' triangles, ready for ray queries from any number of threads.
class RayScene {
public:
    explicit RayScene(const std::vector<Object>& objects);
    ~RayScene();

    /// The RayScene of these objects. The latest is kept, so that picking, shadows and tracing share one; building
    /// another takes a moment for a large model. Safe from any thread.
    static std::shared_ptr<const RayScene> of(const std::vector<Object>& objects);
    /// For a frame of a drag: only the objects that differ from `earlier` are built anew, from the second such frame
    /// on. It is a little slower to trace.
    static std::shared_ptr<const RayScene> whileMoving(const std::shared_ptr<const RayScene>& earlier,
                                                       const std::vector<Object>& objects);
    /// Those that were built for this scene, and not taken over from an earlier one.
    size_t builtTriangles() const;

    /// Near the geometry, so that floats stay precise far from the world's origin.
    dvec3 origin() const;
    const std::vector<Part>& parts() const;
    /// In world space.
    const Box& bounds() const;
    /// How far from a surface a point near `position` must be for rounding not to put it on the wrong side.
    float clearance(const vec3& position) const;

    /// A world-space ray. It is made to start near the geometry, since a distant eye would spend the floats' precision.
    Segment segmentOf(const Ray& ray) const;

    std::optional<Pick> pick(const Ray& ray, Sight sight = Sight::Camera) const;

    Hit intersect(const Segment& segment, Sight sight) const;
    /// The same for many rays, quickest where neighbours in the list run close together.
    void intersect(std::span<const Segment> segments, Sight sight, std::span<Hit> hits,
                   Spread spread = Spread::Close) const;

    /// The RGB part of the light that gets along the segment, through any glass and cut-outs. A surface on which
    /// the segment ends does not count, so a light flush with a ceiling shines.
    vec3 transmittance(const Segment& segment) const;
    void transmittance(std::span<const Segment> segments, std::span<vec3> results, Spread spread = Spread::Close) const;

    SurfacePoint surfaceAt(const Hit& hit, const vec3& rayDirection) const;
    /// How fast the normal turns across the hit's triangle, in radians for each metre: the RMS over all ways.
    float curvatureAt(const Hit& hit) const;
    /// Whether a hit on glass is on a closed solid of it.
    bool boundsSolid(const Hit& hit) const;
    /// Whether a ray that meets such a solid there comes from outside its glass, however the mesh is wound.
    bool leadsIntoSolid(const Hit& hit, const vec3& direction) const;
    /// The corners of a part's triangle, in the mesh's order.
    std::array<vec3, 3> corners(unsigned part, unsigned triangle) const;

private:
    struct Data;

    RayScene(std::in_place_t, Data data);

    void turnHollows(unsigned part);

    std::shared_ptr<Data> m_data;
};

} // namespace lampwright
