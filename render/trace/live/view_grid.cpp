#include "render/trace/live/view_grid.h"

#include "render/rays/parallel.h"
#include "render/trace/landing.h"

namespace lampwright {
namespace {

constexpr int patchSide = 8;
constexpr int mostMirrorBounces = 4;
constexpr float edgeSoftening = 0.3F; // The least blur, which hides the steps in a mirrored edge.

/// Calls `work` from several threads with the indices of each square of points, in groups of 4 × 4 for Embree's
/// packets.
void forEachSquare(const ivec2& size, const std::function<void(std::vector<unsigned>&)>& work)
{
    const ivec2 squares = (size + patchSide - 1) / patchSide;
    tbb::parallel_for(0, squares.x * squares.y, [&](int square) {
        std::vector<unsigned> indices;
        indices.reserve(patchSide * patchSide);
        for (int i = 0; i < patchSide * patchSide; ++i) {
            const ivec2 place = patchSide * ivec2(square % squares.x, square / squares.x) +
                                ivec2(i % 4 + i / 16 % 2 * 4, i / 4 % 4 + i / 32 * 4);
            if (all(lessThan(place, size)))
                indices.push_back(place.y * size.x + place.x);
        }
        work(indices);
    });
}

bool mayMirror(const Part& part)
{
    const Material& material = *part.material;
    return material.metallicRoughnessTexture ||
           glsl::showsSurroundings({vec3(1), static_cast<float>(material.roughness),
                                    static_cast<float>(material.metallic), static_cast<float>(material.specular)});
}

bool isMirror(const RayScene& rays, const Segment& ray, const Hit& hit)
{
    return hit && mayMirror(rays.parts()[hit.part]) &&
           glsl::showsSurroundings(Passage(rays, ray.direction).cross(hit).finish);
}

std::optional<ViewGrid::Glossy> glossAt(const RayScene& rays, const Segment& ray, const Hit& hit,
                                        const SurfacePoint& surface)
{
    const Coverage coverage = Passage(rays, ray.direction).cross(hit);
    const Shade shade = shadeAt(rays.parts()[hit.part], hit);
    glsl::Finish finish = coverage.finish;
    if (coverage.opacity() < 1 || glsl::showsSurroundings(finish) ||
        finish.specular + finish.metallic + shade.part == 0)
        return {};
    finish.color *= 1 - shade.part * (1 - finish.metallic);
    const float cosine = std::min(std::abs(dot(surface.normal, ray.direction)), 1.0F);
    return ViewGrid::Glossy{{surface, -ray.direction, coverage, shade},
                            glsl::PI /
                                max(glsl::diffuseAlbedo(finish, cosine) + glsl::glossAlbedo(finish, cosine), 0.005F)};
}

int cellFor(double pixels, int mostCells, int least)
{
    return std::max(static_cast<int>(std::ceil(std::sqrt(pixels / mostCells) - 0.05)), least);
}

} // namespace

float Glimpse::likenessTo(const Glimpse& other) const
{
    // Along the mean of the normals, two points of a sphere are level.
    const float step = std::abs(dot(other.position - position, other.normal + normal));
    if (!(step < std::min(cellSize, other.cellSize)))
        return 0;
    return std::max(1 - 1.3F * distance(normal, other.normal), 0.0F);
}

ViewGrid::ViewGrid(const RayScene& rays, const Projection& camera, Kind gridKind, int mostSensors)
    : projection(camera), kind(gridKind)
{
    if (kind != Kind::Mirrored) {
        cell = cellFor(camera.size.x * camera.size.y, mostSensors, 2);
        size = (ivec2(camera.size) + cell - 1) / cell;
    } else if (std::ranges::any_of(rays.parts(), mayMirror)) {
        fitToMirrors(rays, mostSensors);
    }
    look(rays);
}

void ViewGrid::fitToMirrors(const RayScene& rays, int mostSensors)
{
    cell = cellFor(projection.size.x * projection.size.y, mostSensors / 2, 2);
    size = (ivec2(projection.size) + cell - 1) / cell;
    std::vector<char> found(static_cast<size_t>(size.x) * size.y);
    forEachSquare(size, [&](const std::vector<unsigned>& indices) {
        std::array<Segment, patchSide * patchSide> lines;
        std::array<Hit, patchSide * patchSide> hits;
        cast(rays, indices, false, lines, hits);
        for (size_t i = 0; i < indices.size(); ++i)
            found[indices[i]] = static_cast<char>(isMirror(rays, lines[i], hits[i]));
    });
    ivec2 low(projection.size);
    ivec2 high(0);
    double pixels = 0;
    for (size_t i = 0; i < found.size(); ++i) {
        if (found[i] == 0)
            continue;
        low = min(low, max(cell * (placeOf(i) - 1), 0));
        high = max(high, min(cell * (placeOf(i) + 2), ivec2(projection.size)));
        pixels += cell * cell;
    }
    const ivec2 span = max(high - low, 0);
    cell = cellFor(std::max(pixels, 0.3 * span.x * span.y), mostSensors, 1);
    corner = low;
    size = (span + cell - 1) / cell;
}

int ViewGrid::indexAt(const vec2& pixel) const
{
    const vec2 place = (pixel - vec2(corner)) / static_cast<float>(cell);
    return place.x >= 0 && place.y >= 0 && all(lessThan(place, vec2(size)))
               ? static_cast<int>(place.y) * size.x + static_cast<int>(place.x)
               : -1;
}

vec2 ViewGrid::pixelOf(size_t index) const
{
    return vec2(corner) + static_cast<float>(cell) * (vec2(placeOf(index)) + 0.5F);
}

void ViewGrid::cast(const RayScene& rays, std::span<const unsigned> indices, bool offCentre, std::span<Segment> lines,
                    std::span<Hit> hits) const
{
    for (size_t i = 0; i < indices.size(); ++i) {
        // Four neighbours in a row or a column cover all of its width.
        const ivec2 place = placeOf(indices[i]);
        const vec2 offset =
            offCentre ? (vec2(place.y % 4, 3 - place.x % 4) - 1.5F) * (static_cast<float>(cell) / 4) : vec2(0);
        lines[i] = rays.segmentOf(projection.sightThrough(pixelOf(indices[i]) + offset));
    }
    rays.intersect(lines.first(indices.size()), Sight::Camera, hits);
    for (size_t i = 0; i < indices.size() && kind != Kind::Mirrored; ++i)
        if (hits[i] && rays.parts()[hits[i].part].material->isTranslucent())
            if (const Hit behind = rays.intersect(lines[i], Sight::CameraOpaque))
                hits[i] = behind;
}

void ViewGrid::look(const RayScene& rays)
{
    const size_t points = static_cast<size_t>(size.x) * size.y;
    seen.resize(points);
    sensors.resize(points);
    glossy.resize(kind == Kind::Glossy ? points : 0);
    if (kind == Kind::Mirrored) {
        lit.resize(points);
        tint.resize(points);
        glow.resize(points);
        skyward.resize(points);
        skyTint.resize(points);
        lobes.resize(points);
    }
    forEachSquare(size, [&](const std::vector<unsigned>& indices) {
        std::array<Segment, patchSide * patchSide> lines;
        std::array<Hit, patchSide * patchSide> hits;
        cast(rays, indices, false, lines, hits);
        std::array<Segment, patchSide * patchSide> otherLines;
        std::array<Hit, patchSide * patchSide> otherHits{};
        if (kind != Kind::Mirrored)
            cast(rays, indices, true, otherLines, otherHits);
        const auto glimpseOf = [&](const SurfacePoint& surface) {
            const double depth = projection.depthOf(dvec3(surface.position) + rays.origin());
            return Glimpse{surface.position, surface.normal, static_cast<float>(cell * projection.pixelSize(depth))};
        };
        for (size_t i = 0; i < indices.size(); ++i) {
            Hit hit = hits[i];
            if (kind == Kind::Mirrored ? !isMirror(rays, lines[i], hit) : !hit && !otherHits[i])
                continue;
            SurfacePoint surface = hit ? rays.surfaceAt(hit, lines[i].direction) : SurfacePoint();
            // A sliver of surface that runs between the centres must have some points too.
            if (const Hit& other = otherHits[i]; other && (other.part != hit.part || other.triangle != hit.triangle)) {
                const SurfacePoint beside = rays.surfaceAt(other, otherLines[i].direction);
                if (!hit || glimpseOf(beside).likenessTo(glimpseOf(surface)) < 0.3F)
                    std::tie(hit, lines[i], surface) = std::tie(other, otherLines[i], beside);
            }
            seen[indices[i]] = glimpseOf(surface);
            sensors[indices[i]] = {surface};
            if (kind == Kind::Mirrored)
                lookInMirror(rays, indices[i], lines[i], hit);
            if (kind == Kind::Glossy)
                glossy[indices[i]] = glossAt(rays, lines[i], hit, surface);
        }
    });
    if (kind != Kind::Mirrored)
        lit = seen;
    link();
}

void ViewGrid::lookInMirror(const RayScene& rays, size_t index, Segment ray, const Hit& hit)
{
    SurfacePoint surface = sensors[index];
    const float alpha = glsl::alphaOf(Passage(rays, ray.direction).cross(hit).finish.roughness);
    const float depth = seen[index].cellSize / static_cast<float>(cell * projection.pixelSize(1));
    vec3 passed(1);
    float travelled = 0;
    for (int bounce = 1; bounce <= mostMirrorBounces; ++bounce) {
        vec3 direction = reflect(ray.direction, surface.normal);
        direction =
            normalize(direction + std::max(0.01F - dot(direction, surface.faceNormal), 0.0F) * surface.faceNormal);
        ray = {surface.rebound, direction};
        const Hit next = rays.intersect(ray, Sight::LightOpaque);
        if (bounce == 1)
            lobes[index] = vec4(direction, 1.5F * alpha);
        if (!next) {
            (bounce == 1 ? skyTint : tint)[index] = passed * rays.transmittance(ray);
            skyward[index] = bounce == 1 ? vec3(0) : direction;
            return;
        }
        passed *= rays.transmittance({ray.origin, ray.direction, next.distance});
        travelled += next.distance;
        const Part& part = rays.parts()[next.part];
        const glsl::Finish finish = Passage(rays, direction).cross(next).finish;
        surface = rays.surfaceAt(next, direction);
        glow[index] += passed * vec3(part.material->emissive) *
                       vec3(texelAt(part.material->emissiveTexture, *part.mesh, next, Encoding::Srgb));
        if (bounce < mostMirrorBounces && finish.metallic > 0.5F && finish.roughness < 0.3F) {
            passed *= finish.color;
            continue;
        }
        const float cosine = std::abs(dot(surface.normal, direction));
        tint[index] = passed * (glsl::diffuseAlbedo(finish, cosine) + glsl::glossAlbedo(finish, cosine)) / glsl::PI;
        sensors[index] = {surface};
        lit[index] = {surface.position, surface.normal, seen[index].cellSize * (1 + travelled / depth)};
        return;
    }
}

void ViewGrid::link()
{
    links.resize(count());
    blur.resize(lobes.size());
    const auto blurBetween = [&](size_t a, size_t b) {
        if (seen[a].likenessTo(seen[b]) == 0)
            return 0.0F;
        // From one point to the next, the ray turns, and moves by an angle as seen from what it meets.
        const float shift = lit[a] ? seen[a].cellSize / (distance(seen[a].position, lit[a].position) + 1e-6F) : 0;
        const float turn = distance(vec3(lobes[a]), vec3(lobes[b]));
        return std::clamp(std::exp(-(shift + turn) / (0.5F * (lobes[a].w + lobes[b].w))), edgeSoftening, 0.97F);
    };
    tbb::parallel_for(0, size.y, [&](int y) {
        for (int x = 0; x < size.x; ++x) {
            const size_t here = static_cast<size_t>(y) * size.x + x;
            for (int axis = 0; axis < 2; ++axis) {
                if (!seen[here] || ivec2(x, y)[axis] + 1 == size[axis])
                    continue;
                const size_t next = here + (axis == 0 ? 1 : size.x);
                links[here][axis] = lit[here].likenessTo(lit[next]);
                if (kind == Kind::Mirrored)
                    blur[here][axis] = blurBetween(here, next);
            }
        }
    });
    for (size_t i = 0; i < lobes.size(); ++i) {
        float turn = 0;
        for (const int axis : {0, 1})
            if (blur[i][axis] > 0)
                turn = std::max(turn, distance(vec3(lobes[i]), vec3(lobes[i + (axis == 0 ? 1 : size.x)])));
        lobes[i].w = std::hypot(lobes[i].w, 0.7F * turn);
    }
}

void ViewGrid::forEachPatch(const std::function<void(std::span<const unsigned>)>& work) const
{
    forEachSquare(size, [&](std::vector<unsigned>& indices) {
        std::erase_if(indices, [this](unsigned index) { return !lit[index]; });
        if (!indices.empty())
            work(indices);
    });
}

void ViewGrid::cutLinksAtWalls(const RayScene& rays)
{
    forEachPatch([&](std::span<const unsigned> indices) {
        const auto raised = [&](size_t i) {
            return sensors[i].departure + 0.3F * lit[i].cellSize * sensors[i].faceNormal;
        };
        for (int axis = 0; axis < 2; ++axis) {
            std::array<Segment, patchSide * patchSide> steps{};
            std::array<Hit, patchSide * patchSide> hits;
            for (size_t i = 0; i < indices.size(); ++i) {
                const vec3 from = raised(indices[i]);
                const vec3 way =
                    links[indices[i]][axis] > 0 ? raised(indices[i] + (axis == 0 ? 1 : size.x)) - from : vec3(0);
                steps[i] = {from, way == vec3(0) ? vec3(1, 0, 0) : normalize(way), length(way)};
            }
            rays.intersect(std::span(steps).first(indices.size()), Sight::LightOpaque, hits);
            for (size_t i = 0; i < indices.size(); ++i)
                if (hits[i])
                    links[indices[i]][axis] = 0;
        }
    });
}

Resampler::Resampler(const ViewGrid& from, const ViewGrid& to) : m_taps(from.count() == 0 ? 0 : to.count())
{
    tbb::parallel_for(size_t{0}, m_taps.size(), [&](size_t index) {
        if (!to.lit[index])
            return;
        const vec2 place = (to.pixelOf(index) - vec2(from.corner)) / static_cast<float>(from.cell) - 0.5F;
        const vec2 fraction = fract(place);
        Taps& taps = m_taps[index];
        for (int tap = 0; tap < 4; ++tap) {
            const ivec2 step(tap % 2, tap / 2);
            const ivec2 source = clamp(ivec2(floor(place)) + step, ivec2(0), from.size - 1);
            const vec2 nearness = mix(1.0F - fraction, fraction, vec2(step)) + 0.01F;
            const Glimpse& other = from.lit[taps.indices[tap] = source.y * from.size.x + source.x];
            Glimpse own = to.lit[index];
            own.cellSize = other.cellSize;
            const float facing = std::max(dot(own.normal, other.normal), 0.05F);
            taps.weights[tap] = other ? nearness.x * nearness.y * (own.likenessTo(other) + 1e-3F * facing * facing) : 0;
        }
        taps.weights /= dot(taps.weights, vec4(1)) + 1e-20F;
    });
    m_taps.resize(to.count());
}

Field Resampler::operator()(const Field& values) const
{
    Field result(m_taps.size());
    for (size_t i = 0; i < m_taps.size() && !values.empty(); ++i)
        for (int tap = 0; tap < 4; ++tap)
            result[i] += m_taps[i].weights[tap] * values[m_taps[i].indices[tap]];
    return result;
}

} // namespace lampwright
