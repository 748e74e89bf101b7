#include "render/rays/coverage.h"
#include "render/rays/ray_scene_data.h"

namespace lampwright {
namespace {

constexpr size_t packetSize = 16;
constexpr unsigned everyGeometry = ~0U; // A ray mask.

void skipUnseen(const RTCFilterFunctionNArguments* arguments)
{
    if (static_cast<const PlacedPart*>(arguments->geometryUserPtr)->part->isHidden)
        std::fill_n(arguments->valid, arguments->N, 0);
    else
        skipCutawayBacks(arguments);
}

EmbreeCaster casterFor(Sight sight, bool hasUnseen, Spread spread = Spread::Scattered)
{
    if (!hasUnseen || sight == Sight::Light || sight == Sight::LightOpaque || sight == Sight::Translucent)
        return EmbreeCaster(spread == Spread::Close);
    return EmbreeCaster(spread == Spread::Close, sight == Sight::Fitter ? skipCutawayBacks : skipUnseen);
}

/// The layers that stop a ray, or null. Of two hits at one distance Embree keeps the later, which is then the solid
/// one.
std::array<RTCScene, 4> layersOf(Sight sight, const RayLayers& translucent, const RayLayers& solid)
{
    if (sight == Sight::CameraOpaque || sight == Sight::LightOpaque)
        return {solid[0].get(), solid[1].get()};
    if (sight == Sight::Translucent)
        return {translucent[0].get(), translucent[1].get()};
    return {translucent[0].get(), translucent[1].get(), solid[0].get(), solid[1].get()};
}

/// Embree aborts on NaN or a number past 1.8e18, as extreme scenes can give. Such a ray meets nothing.
inline bool isTraceable(const Segment& segment)
{
    return dot(segment.origin, segment.origin) + dot(segment.direction, segment.direction) < 1e36F &&
           segment.start <= segment.length;
}

RTCRay rayOf(const Segment& segment)
{
    return {.org_x = segment.origin.x,
            .org_y = segment.origin.y,
            .org_z = segment.origin.z,
            .tnear = segment.start,
            .dir_x = segment.direction.x,
            .dir_y = segment.direction.y,
            .dir_z = segment.direction.z,
            .tfar = segment.length,
            .mask = everyGeometry};
}

/// Up to `packetSize` segments, as Embree takes them.
struct Packet {
    explicit Packet(std::span<const Segment> segments)
    {
        RTCRay16& ray = query.ray;
        for (size_t lane = 0; lane < packetSize; ++lane) {
            const Segment& segment = segments[std::min(lane, segments.size() - 1)];
            valid[lane] = lane < segments.size() && isTraceable(segment) ? -1 : 0;
            ray.org_x[lane] = segment.origin.x;
            ray.org_y[lane] = segment.origin.y;
            ray.org_z[lane] = segment.origin.z;
            ray.dir_x[lane] = segment.direction.x;
            ray.dir_y[lane] = segment.direction.y;
            ray.dir_z[lane] = segment.direction.z;
            ray.tnear[lane] = segment.start;
            ray.tfar[lane] = segment.length;
        }
        std::ranges::fill(ray.time, 0.0F);
        std::ranges::fill(ray.mask, everyGeometry);
        std::ranges::fill(ray.flags, 0U);
        std::ranges::fill(query.hit.geomID, RTC_INVALID_GEOMETRY_ID);
    }

    alignas(64) std::array<int, packetSize> valid;
    RTCRayHit16 query;
};

Hit nearestHit(const std::array<RTCScene, 4>& layers, const Segment& segment, EmbreeCaster caster)
{
    if (!isTraceable(segment))
        return {};
    RTCRayHit query{.ray = rayOf(segment), .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    for (RTCScene layer : layers)
        if (layer)
            caster.intersect(layer, query);
    return {query.ray.tfar, query.hit.geomID, query.hit.primID, {query.hit.u, query.hit.v}};
}

/// A length that stops short of any surface on which the segment ends, even a little askew.
float shortened(const Segment& segment, float sceneRadius)
{
    return std::max(0.0F,
                    segment.length * (1 - 3e-5F) - 8e-6F * largestMagnitude(segment.origin) - 5e-7F * sceneRadius);
}

/// The light that the translucent surfaces along the segment let through. Coincident ones count once.
vec3 tintAlong(const RayScene& rays, Segment segment)
{
    Passage passage(rays, segment.direction);
    vec3 tint(1);
    while (tint != vec3(0)) {
        const Hit hit = rays.intersect(segment, Sight::Translucent);
        if (!hit)
            break;
        tint *= passage.cross(hit).passing;
        segment = segment.beyond(hit.distance);
    }
    return tint;
}

} // namespace

Segment Segment::beyond(float distance) const
{
    return {origin, direction, length, distance + 2e-6F * (distance + largestMagnitude(origin)) + glsl::TINY};
}

Hit RayScene::intersect(const Segment& segment, Sight sight) const
{
    return nearestHit(layersOf(sight, m_data->translucent, m_data->solid), segment,
                      casterFor(sight, m_data->hasUnseen));
}

void RayScene::intersect(std::span<const Segment> segments, Sight sight, std::span<Hit> hits, Spread spread) const
{
    EmbreeCaster caster = casterFor(sight, m_data->hasUnseen, spread);
    for (size_t first = 0; first < segments.size(); first += packetSize) {
        const size_t count = std::min(packetSize, segments.size() - first);
        Packet packet(segments.subspan(first, count));
        for (RTCScene layer : layersOf(sight, m_data->translucent, m_data->solid))
            if (layer)
                caster.intersect(layer, packet.valid.data(), packet.query);
        const RTCHit16& hit = packet.query.hit;
        for (size_t lane = 0; lane < count; ++lane)
            hits[first + lane] = {
                packet.query.ray.tfar[lane], hit.geomID[lane], hit.primID[lane], {hit.u[lane], hit.v[lane]}};
    }
}

vec3 RayScene::transmittance(const Segment& segment) const
{
    Segment open = segment;
    open.length = shortened(segment, m_data->radius);
    if (!isTraceable(open))
        return vec3(1);
    RTCRay ray = rayOf(open);
    for (const RayLayer& layer : m_data->solid)
        if (layer)
            EmbreeCaster().occlude(layer.get(), ray);
    if (ray.tfar < 0)
        return vec3(0);
    return m_data->translucent != RayLayers() ? tintAlong(*this, open) : vec3(1);
}

void RayScene::transmittance(std::span<const Segment> segments, std::span<vec3> results, Spread spread) const
{
    EmbreeCaster caster(spread == Spread::Close);
    for (size_t first = 0; first < segments.size(); first += packetSize) {
        const std::span<const Segment> batch = segments.subspan(first, std::min(packetSize, segments.size() - first));
        Packet packet(batch);
        RTCRay16& ray = packet.query.ray;
        for (size_t lane = 0; lane < batch.size(); ++lane)
            ray.tfar[lane] = shortened(batch[lane], m_data->radius);
        const auto occlude = [&](const RayLayers& layers) {
            for (const RayLayer& layer : layers)
                if (layer)
                    caster.occlude(layer.get(), packet.valid.data(), ray);
        };
        occlude(m_data->solid);
        for (size_t lane = 0; lane < batch.size(); ++lane)
            results[first + lane] = vec3(ray.tfar[lane] < 0 ? 0 : 1);
        if (m_data->translucent == RayLayers())
            continue;

        // One more packet finds the few rays that meet glass. Embree leaves out those that are blocked already.
        occlude(m_data->translucent);
        for (size_t lane = 0; lane < batch.size(); ++lane) {
            if (ray.tfar[lane] >= 0 || results[first + lane].x == 0)
                continue;
            Segment open = batch[lane];
            open.length = shortened(open, m_data->radius);
            results[first + lane] = tintAlong(*this, open);
        }
    }
}

} // namespace lampwright
