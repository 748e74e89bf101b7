#include "render/lights/sinking.h"

#include "render/scene/formulas.h"
#include "render/scene/polygon.h"

namespace lampwright {
namespace {

Polygon polygonOf(const vec2& halfSize, int corners)
{
    Polygon polygon;
    for (vec2 corner = glsl::firstCorner(corners); std::ssize(polygon) < corners;) {
        polygon.emplace_back(corner * halfSize);
        corner = glsl::nextCorner(corner, corners);
    }
    return polygon;
}

/// The part on the near side of a surface that lies `room` along `normal`, which need not have unit length.
Polygon clipped(const Polygon& polygon, const dvec2& normal, double room)
{
    const double size = length(normal);
    if (size < 1e-12)
        return room >= 0 ? polygon : Polygon();
    return clippedTo(polygon, {.from = normal * room / (size * size), .inwards = -normal / size});
}

struct Moments {
    double area = 0;
    dvec2 centroid{0};
    dvec2 deviation{0};
};

Moments momentsOf(const Polygon& polygon)
{
    Moments moments;
    dvec2 squares(0);
    for (size_t i = 0; i < polygon.size(); ++i) {
        const dvec2& a = polygon[i];
        const dvec2& b = polygon[(i + 1) % polygon.size()];
        const double area = (a.x * b.y - a.y * b.x) / 2;
        moments.area += area;
        moments.centroid += area * (a + b) / 3.0;
        squares += area * (a * a + a * b + b * b) / 6.0;
    }
    moments.centroid /= moments.area;
    moments.deviation = sqrt(max(squares / moments.area - moments.centroid * moments.centroid, 0.0));
    return moments;
}

/// Moves the emitter and shrinks `halfSize`, which is its body's.
void clearFace(Emitter& emitter, vec2& halfSize, bool isRound, std::span<const Mount> mounts)
{
    const Polygon whole = polygonOf(halfSize, isRound ? 32 : 4);
    Polygon rest = whole;
    for (const Mount& mount : mounts)
        rest = clipped(rest, vec2(mount.normal * emitter.axes), mount.room);
    const Moments moments = momentsOf(rest);
    if (rest == whole || !(moments.area > 0))
        return;
    const vec3 shift = emitter.axes * vec3(moments.centroid, 0);
    emitter.position += shift;
    halfSize = moments.deviation * (isRound ? 2 : std::sqrt(3.0));

    // A slanting cut may still catch a corner. Each side gives way by its part in that.
    for (const Mount& mount : mounts) {
        const float extent = emitter.extentAlong(mount.normal);
        const float depth = extent + dot(shift, mount.normal) - mount.room;
        if (depth <= 0)
            continue;
        vec2 parts = abs(vec2(mount.normal * emitter.axes)) * halfSize / extent;
        parts *= isRound ? parts : vec2(1);
        halfSize *= max(1.0F - parts * (depth / (extent * dot(parts, parts))), 0.05F);
    }
}

void clearSphere(body::Sphere& sphere, std::span<const Mount> mounts)
{
    for (const Mount& mount : mounts) {
        const float depth = sphere.radius + dot(sphere.offset, mount.normal) - mount.room;
        const float shrinkage = std::clamp(depth / 2, 0.0F, sphere.radius);
        sphere.radius -= shrinkage;
        sphere.offset -= shrinkage * mount.normal;
    }
}

/// A mount along the tube takes an arc of it, and one across it takes an end.
void clearTube(Emitter& emitter, body::Tube& tube, std::span<const Mount> mounts)
{
    vec2 ends(-tube.halfLength, tube.halfLength);
    std::optional<vec2> arc; // Angles from the aim towards `up`.
    for (const Mount& mount : mounts) {
        const vec3 normal = mount.normal * emitter.axes;
        const float side = tube.radius * length(vec2(normal.y, normal.z));
        const float slant = tube.halfLength * std::abs(normal.x);
        if (slant > side) {
            const float end = (mount.room - side) / normal.x;
            ends = normal.x > 0 ? vec2(ends.x, std::min(ends.y, end)) : vec2(std::max(ends.x, end), ends.y);
        } else if (side + slant > mount.room) {
            const float halfArc = glsl::PI - std::acos(std::clamp((mount.room - slant) / side, -0.9F, 1.0F));
            float middle = std::atan2(-normal.y, -normal.z);
            if (arc)
                middle -= 2 * glsl::PI * std::round((middle - (arc->x + arc->y) / 2) / (2 * glsl::PI));
            const vec2 clear = middle + vec2(-halfArc, halfArc);
            arc = arc ? clamp(*arc, clear.x, clear.y) : clear;
        }
    }
    if (ends.x < ends.y) {
        emitter.position += emitter.axes[0] * ((ends.x + ends.y) / 2);
        tube.halfLength = (ends.y - ends.x) / 2;
    }
    if (arc && arc->x < arc->y) {
        const double middle = (arc->x + arc->y) / 2;
        const Aim aim = emitter.aim;
        emitter.aim = aimOf(std::cos(middle) * aim.direction + std::sin(middle) * aim.up, aim.across);
        emitter.axes = {emitter.aim.across, emitter.aim.up, emitter.aim.direction};
        tube.halfArc = (arc->y - arc->x) / 2;
    }
}

} // namespace

std::vector<vec3> cornersAround(const Emitter& emitter)
{
    std::vector<vec3> corners;
    const auto addBox = [&](const vec3& half) {
        for (const float x : {-1.0F, 0.0F, 1.0F})
            for (const float y : {-1.0F, 0.0F, 1.0F})
                for (const float z : {-1.0F, 0.0F, 1.0F})
                    if (const vec3 corner = vec3(x, y, z) * half; corner != vec3(0) && (half.z > 0 || z == 0))
                        corners.push_back(emitter.axes * corner);
    };
    match(
        emitter.body, [](const body::Distant&) {}, [&](const body::Sphere& sphere) { addBox(vec3(sphere.radius)); },
        [&](const body::Rectangle& rectangle) { addBox({rectangle.halfSize, 0}); },
        [&](const body::Disc& disc) { addBox({disc.halfSize, 0}); },
        [&](const body::Tube& tube) { addBox({tube.halfLength, tube.radius, tube.radius}); });
    return corners;
}

Emitter clearOf(Emitter emitter, std::span<const Mount> mounts)
{
    match(
        emitter.body, [](body::Distant&) {}, [&](body::Sphere& sphere) { clearSphere(sphere, mounts); },
        [&](body::Rectangle& rectangle) { clearFace(emitter, rectangle.halfSize, false, mounts); },
        [&](body::Disc& disc) { clearFace(emitter, disc.halfSize, true, mounts); },
        [&](body::Tube& tube) { clearTube(emitter, tube, mounts); });
    return emitter;
}

} // namespace lampwright
