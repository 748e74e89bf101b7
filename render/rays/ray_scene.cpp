#include "render/rays/coverage.h"
#include "render/rays/parallel.h"
#include "render/rays/ray_scene_data.h"
#include "render/scene/error.h"

#include <mutex>

namespace lampwright {
namespace {

constexpr float roundingMargin = 16 * std::numeric_limits<float>::epsilon();

RTCDevice embreeDevice()
{
    // Never released: scenes in static storage may outlive any owner.
    static RTCDevice device = rtcNewDevice("frequency_level=simd512");
    if (!device)
        throw Error("Embree does not support this processor");
    return device;
}

RayLayer newLayer()
{
    RayLayer layer(rtcNewScene(embreeDevice()), rtcReleaseScene);
    rtcSetSceneFlags(layer.get(), RTC_SCENE_FLAG_ROBUST | EmbreeCaster::sceneFlag);
    return layer;
}

void skipHoles(const RTCFilterFunctionNArguments* arguments)
{
    const Part& part = *static_cast<const PlacedPart*>(arguments->geometryUserPtr)->part;
    for (unsigned lane = 0; lane < arguments->N; ++lane)
        if (arguments->valid[lane] && baseColorAt(part, candidateHit(*arguments, lane)).a == 0)
            arguments->valid[lane] = 0;
}

void skipBacksAndHoles(const RTCFilterFunctionNArguments* arguments)
{
    skipCutawayBacks(arguments);
    if (static_cast<const PlacedPart*>(arguments->geometryUserPtr)->part->material->alphaMode != AlphaMode::Opaque)
        skipHoles(arguments);
}

/// The median of the parts' centres, which one vast ground plane or stray part does not drag away.
dvec3 middleOf(const std::vector<Part>& parts)
{
    std::vector<dvec3> centres;
    centres.reserve(parts.size());
    for (const Part& part : parts)
        centres.push_back(part.bounds().centre());
    dvec3 middle(0);
    for (int axis = 0; axis < 3 && !centres.empty(); ++axis) {
        const auto median = centres.begin() + std::ssize(centres) / 2;
        std::ranges::nth_element(centres, median, {}, [&](const dvec3& centre) { return centre[axis]; });
        middle[axis] = (*median)[axis];
    }
    return middle;
}

std::span<vec3> newBuffer(RTCGeometry geometry, RTCBufferType type, size_t count)
{
    void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, RTC_FORMAT_FLOAT3, sizeof(vec3), count);
    if (!buffer)
        throw std::bad_alloc();
    return {static_cast<vec3*>(buffer), count};
}

const vec3* placedNormals(RTCGeometry geometry, const Mesh& mesh, const dmat3& linear)
{
    const bool isFaceted = std::ranges::all_of(mesh.triangles, [&](const glm::uvec3& corner) {
        return mesh.normals[corner.x] == mesh.normals[corner.y] && mesh.normals[corner.x] == mesh.normals[corner.z];
    });
    if (isFaceted)
        return nullptr;
    // Unlike the inverse, the cofactors exist for a part that is scaled flat.
    const dmat3 cofactors(cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1]));
    const glm::mat3 turn = cofactors / (length(cofactors[0]) + length(cofactors[1]) + length(cofactors[2]));
    rtcSetGeometryVertexAttributeCount(geometry, 1);
    const std::span<vec3> normals = newBuffer(geometry, RTC_BUFFER_TYPE_VERTEX_ATTRIBUTE, mesh.normals.size());
    std::ranges::transform(mesh.normals, normals.begin(), [&](const vec3& stated) {
        const vec3 normal = turn * stated;
        return normal * glm::inversesqrt(dot(normal, normal) + glsl::TINY);
    });
    return normals.data();
}

void attach(RTCScene scene, unsigned index, const Part& part, const dvec3& origin, PlacedPart& placed)
{
    const Mesh& mesh = *part.mesh;
    if (mesh.triangles.empty())
        return;
    RTCGeometry geometry = rtcNewGeometry(embreeDevice(), RTC_GEOMETRY_TYPE_TRIANGLE);
    const std::span<vec3> positions = newBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, mesh.positions.size());
    const dmat3 linear(part.transform);
    const dvec3 offset = dvec3(part.transform[3]) - origin;
    for (size_t i = 0; i < mesh.positions.size(); ++i)
        positions[i] = linear * dvec3(mesh.positions[i]) + offset;

    placed = {.part = &part,
              .positions = positions.data(),
              .normals = placedNormals(geometry, mesh, linear),
              .triangles = mesh.triangles.data(),
              .mirrored = determinant(linear) < 0};
    if (part.material->isGlass())
        placed.solids = std::make_shared<Solids>(solidsOf(mesh));

    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh.triangles.data(), 0,
                               sizeof(glm::uvec3), mesh.triangles.size());
    rtcSetGeometryUserData(geometry, &placed);
    if (part.material->alphaMode != AlphaMode::Opaque) {
        rtcSetGeometryIntersectFilterFunction(geometry, skipHoles);
        rtcSetGeometryOccludedFilterFunction(geometry, skipHoles);
    }
    if (mesh.isBacked) // Its two sides lie too close for any distance to tell apart.
        rtcSetGeometryIntersectFilterFunction(geometry, skipBacksAndHoles);
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, index);
    rtcReleaseGeometry(geometry);
}

} // namespace

void RayScene::Data::build()
{
    parts = partsOf(objects);
    const auto isMoving = [this](const Part& part) { return moving.contains(part.object); };
    if (founder && !std::ranges::equal(parts, founder->parts, {}, &Part::object, &Part::object))
        founder.reset();
    placed = founder ? founder->placed : std::vector<PlacedPart>(parts.size());
    bounds = boundsOf(parts);
    origin = founder ? founder->origin : middleOf(parts);
    radius = static_cast<float>(bounds.radius());
    hasUnseen = std::ranges::any_of(parts, [](const Part& part) { return part.mesh->cutaway || part.isHidden; });

    const auto layerOf = [&](const Part& part) -> RayLayer& {
        return (part.material->isTranslucent() ? translucent : solid)[isMoving(part) ? 1 : 0];
    };
    std::vector<unsigned> fresh;
    for (unsigned i = 0; i < parts.size(); ++i) {
        if (!isFresh(parts[i]))
            continue;
        fresh.push_back(i);
        if (RayLayer& layer = layerOf(parts[i]); !layer)
            layer = newLayer();
    }
    // While it waits, this thread must not take up other work that asks for a RayScene.
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(size_t{0}, fresh.size(), [&](size_t i) {
            attach(layerOf(parts[fresh[i]]).get(), fresh[i], parts[fresh[i]], origin, placed[fresh[i]]);
        });
        for (const RayLayer& layer : {solid[0], solid[1], translucent[0], translucent[1]})
            if (layer)
                rtcCommitScene(layer.get());
    });
    if (rtcGetDeviceError(embreeDevice()) != RTC_ERROR_NONE)
        throw Error("the scene is too large to prepare for ray tracing");
    if (founder) {
        solid[0] = founder->solid[0];
        translucent[0] = founder->translucent[0];
    }
}

RayScene::RayScene(const std::vector<Object>& objects) : RayScene(std::in_place, {.objects = objects}) {}

RayScene::RayScene(std::in_place_t, Data data) : m_data(std::make_shared<Data>(std::move(data)))
{
    m_data->build();
    for (unsigned part = 0; part < parts().size(); ++part)
        if (m_data->isFresh(parts()[part]))
            turnHollows(part);
}

std::shared_ptr<const RayScene> RayScene::whileMoving(const std::shared_ptr<const RayScene>& earlier,
                                                      const std::vector<Object>& objects)
{
    if (!earlier || !std::ranges::equal(objects, earlier->m_data->objects, {}, &Item::id, &Item::id))
        return of(objects);
    const Data& before = *earlier->m_data;
    if (sameSurfaces(objects, before.objects))
        return earlier;
    Data data{.objects = objects, .moving = before.moving};
    for (size_t i = 0; i < objects.size(); ++i)
        if (objects[i] != before.objects[i])
            data.moving.insert(objects[i].id);
    if (data.moving == before.moving)
        data.founder = before.founder ? before.founder : earlier->m_data;
    return std::shared_ptr<const RayScene>(new RayScene(std::in_place, std::move(data)));
}

size_t RayScene::builtTriangles() const
{
    size_t count = 0;
    for (const Part& part : parts())
        count += m_data->isFresh(part) ? part.mesh->triangles.size() : 0;
    return count;
}

RayScene::~RayScene() = default;

std::shared_ptr<const RayScene> RayScene::of(const std::vector<Object>& objects)
{
    static std::mutex mutex;
    static std::shared_ptr<const RayScene> latest;
    const std::scoped_lock lock(mutex);
    if (!latest || !sameSurfaces(objects, latest->m_data->objects))
        latest = std::make_shared<const RayScene>(objects);
    return latest;
}

dvec3 RayScene::origin() const
{
    return m_data->origin;
}

const std::vector<Part>& RayScene::parts() const
{
    return m_data->parts;
}

const Box& RayScene::bounds() const
{
    return m_data->bounds;
}

float RayScene::clearance(const vec3& position) const
{
    return roundingMargin * (largestMagnitude(position) + m_data->radius / 4);
}

Segment RayScene::segmentOf(const Ray& ray) const
{
    const double skipped = dot(bounds().centre() - ray.origin, ray.direction) - 2 * double{m_data->radius};
    return {vec3(ray.at(std::max(skipped, 0.0)) - origin()), vec3(ray.direction)};
}

std::optional<Pick> RayScene::pick(const Ray& ray, Sight sight) const
{
    const Segment segment = segmentOf(ray);
    const Hit hit = intersect(segment, sight);
    if (!hit)
        return {};
    const SurfacePoint surface = surfaceAt(hit, segment.direction);
    const Part& part = parts()[hit.part];
    const auto corner = [&](int i) {
        return dvec3(part.transform * dvec4(part.mesh->positions[part.mesh->triangles[hit.triangle][i]], 1));
    };
    const dvec2 weights(hit.barycentric);
    const dvec3 position = corner(0) + weights.x * (corner(1) - corner(0)) + weights.y * (corner(2) - corner(0));
    return Pick{part.object, position,           normalize(dvec3(surface.normal)), normalize(dvec3(surface.faceNormal)),
                part.name,   part.material->name};
}

float RayScene::curvatureAt(const Hit& hit) const
{
    const PlacedPart& placed = m_data->placed[hit.part];
    if (!placed.normals)
        return 0;
    const glm::uvec3& corner = placed.triangles[hit.triangle];
    const vec3 first = placed.positions[corner.y] - placed.positions[corner.x];
    const vec3 second = placed.positions[corner.z] - placed.positions[corner.x];
    const vec3 firstTurn = placed.normals[corner.y] - placed.normals[corner.x];
    const vec3 secondTurn = placed.normals[corner.z] - placed.normals[corner.x];
    const vec3 area = cross(first, second);
    // The squared norm of the map from the edges to the turns, by the inverse of the edges' Gram matrix.
    const float squares = dot(firstTurn, firstTurn) * dot(second, second) +
                          dot(secondTurn, secondTurn) * dot(first, first) -
                          2 * dot(firstTurn, secondTurn) * dot(first, second);
    return std::sqrt(std::max(squares, 0.0F) / (2 * dot(area, area) + 1e-30F));
}

std::array<vec3, 3> RayScene::corners(unsigned part, unsigned triangle) const
{
    const PlacedPart& placed = m_data->placed[part];
    const glm::uvec3& corner = placed.triangles[triangle];
    return {placed.positions[corner.x], placed.positions[corner.y], placed.positions[corner.z]};
}

[[gnu::flatten]] SurfacePoint RayScene::surfaceAt(const Hit& hit, const vec3& rayDirection) const
{
    const PlacedPart& placed = m_data->placed[hit.part];
    const std::array<vec3, 3> corner = corners(hit.part, hit.triangle);
    const vec3 first = corner[1] - corner[0];
    const vec3 second = corner[2] - corner[0];
    const vec3 position = corner[0] + hit.barycentric.x * first + hit.barycentric.y * second;
    const vec3 area = cross(first, second);
    const float areaSquared = dot(area, area);
    const vec3 faceNormal =
        areaSquared > 0 ? area * std::copysign(1 / std::sqrt(areaSquared), -dot(area, rayDirection)) : -rayDirection;

    // Only rounding along the normal matters, so a vast level floor needs no more room than a small one. The step back
    // along the ray keeps a hit in a seam on the side that it came from.
    const vec3 reach = max(abs(corner[0]), max(abs(corner[1]), abs(corner[2])));
    const float margin =
        roundingMargin * (dot(abs(faceNormal), reach) + largestMagnitude(position) + largestMagnitude(reach) / 32);
    const vec3 rebound = position + margin * (faceNormal - rayDirection);
    if (!placed.normals)
        return {position, faceNormal, faceNormal, rebound, rebound, margin, hit.part};

    // The lift is Hanika's, from "Hacking the Shadow Terminator" (2021).
    constexpr float gentleCurve = 0.9F; // A cosine. Beyond it the normals smooth over a real edge, and imply no bulge.
    const vec3 weights(1 - hit.barycentric.x - hit.barycentric.y, hit.barycentric);
    vec3 normal(0);
    vec3 lift(0);
    for (int i = 0; i < 3; ++i) {
        const vec3& own = placed.normals[placed.triangles[hit.triangle][i]];
        const float cosine = dot(own, faceNormal);
        const vec3 vertexNormal = own * std::copysign(1.0F, cosine);
        normal += weights[i] * vertexNormal;
        const float height = dot(corner[i] - position, vertexNormal);
        const float bulge = std::abs(cosine) > gentleCurve ? (height + std::abs(height)) / 2 : 0;
        lift += weights[i] * bulge * vertexNormal;
    }
    return {position, faceNormal, dot(normal, normal) > 0 ? normalize(normal) : faceNormal, rebound + lift, rebound,
            margin,   hit.part};
}

} // namespace lampwright
