#include "render/scene/bust.h"

#include "render/scene/level_surface.h"

// Each form is a rough distance from its surface, and forms are blended as clay would be. The origin is in the middle
// of the head, level with the eyes. Only the side at +X is modelled, and mirrored.

namespace lampwright {
namespace {

/// Joins two forms with a fillet of about that width.
float joined(float a, float b, float width)
{
    const float overlap = std::max(width - std::abs(a - b), 0.0F);
    return std::min(a, b) - overlap * overlap / (4 * width);
}

float carved(float form, float hollow, float width)
{
    return -joined(-form, hollow, width);
}

float oval(const vec3& p, const vec3& centre, const vec3& radii)
{
    const vec3 scaled = (p - centre) / radii;
    const float reach = length(scaled);
    return reach * (reach - 1) / (length(scaled / radii) + 1e-6F);
}

/// Its radius runs from `first` to `last`.
float limb(const vec3& p, const vec3& from, const vec3& to, float first, float last)
{
    const float along = glm::clamp(dot(p - from, to - from) / dot(to - from, to - from), 0.0F, 1.0F);
    return distance(p, mix(from, to, along)) - glm::mix(first, last, along);
}

float skull(const vec3& p)
{
    float form = joined(oval(p, {0, 2.6, -0.6}, {7.0, 8.2, 9.2}), oval(p, {0, 3.6, 3.4}, {5.7, 5.8, 5.2}), 1.5F);
    form = joined(form, oval(p, {0, -3.2, 2.9}, {5.7, 6.5, 5.5}), 1.5F);
    form = joined(form, limb(p, {3.5, -5.6, 1.2}, {0.5, -8.8, 6.3}, 1.3F, 1.25F), 2.0F);
    form = joined(form, oval(p, {0, -8.9, 7.0}, {1.5, 1.4, 1.4}), 1.3F);
    form = joined(form, oval(p, {3.3, -3.1, 5.3}, {2.1, 2.2, 2.2}), 2.0F);
    return joined(form, oval(p, {0, -5.6, 6.6}, {2.5, 2.7, 2.3}), 1.8F);
}

float withEye(float face, const vec3& p)
{
    face = carved(face, oval(p, {3.0, 0.5, 9.45}, {2.1, 1.0, 1.75}), 1.8F);
    const vec3 arched(p.x, p.y + 0.06F * (p.x - 3.0F) * (p.x - 3.0F), p.z);
    face = joined(face, limb(arched, {1.9, 2.3, 7.4}, {4.2, 2.2, 6.4}, 0.45F, 0.4F), 1.1F);
    const vec3 q = p - vec3(3.05, 0, 6.1);
    const float ball = length(q * vec3(0.82, 1, 1)) - 1.55F;
    face = joined(face, ball - 0.2F, 0.5F);
    // The opening between the lids is an almond, a little higher at its outer corner.
    const float height = q.y - 0.05F * q.x;
    const float almond =
        std::max(height - 0.55F + 0.27F * (q.x + 0.1F) * (q.x + 0.1F), -0.5F - height + 0.2F * q.x * q.x);
    face = carved(face, -joined(-almond, ball + 0.06F, 0.12F), 0.16F);
    return carved(face, distance(q, vec3(0, 0.1, 1.72)) - 0.5F, 0.14F);
}

float withNose(float face, const vec3& p)
{
    float nose = limb(p, {0, 0.4, 7.8}, {0, -3.0, 9.75}, 0.6F, 0.8F);
    nose = joined(nose, oval(p, {0, -2.4, 8.2}, {1.25, 1.8, 1.25}), 0.8F);
    nose = joined(nose, oval(p, {1.0, -3.5, 8.7}, {0.62, 0.52, 0.8}), 0.6F);
    nose = joined(nose, limb(p, {0, -3.5, 9.7}, {0, -3.95, 8.8}, 0.3F, 0.3F), 0.3F);
    face = joined(face, nose, glm::mix(0.4F, 1.0F, glm::smoothstep(-3.4F, -1.2F, p.y)));
    return carved(face, oval(p, {0.68, -4.15, 9.25}, {0.28, 0.26, 0.4}), 0.2F);
}

float withMouth(float face, const vec3& p)
{
    // Bent round the teeth, with its corners a little lifted.
    const vec3 q(p.x, p.y + 6.1F - 0.03F * p.x * p.x, p.z - 8.5F + 0.18F * p.x * p.x);
    const float bow = 0.13F * std::exp(-5 * p.x * p.x);
    face = joined(face, oval(q + vec3(0, bow, 0), {0, 0.38, 0.12}, {2.35, 0.7, 0.9}), 0.2F);
    face = joined(face, oval(q, {0, -0.48, 0}, {2.1, 0.76, 0.95}), 0.25F);
    face = carved(face, limb(p, {0, -4.5, 9.35}, {0, -5.1, 9.45}, 0.2F, 0.26F), 0.25F);
    return carved(face, limb(q + vec3(0, bow / 3, 0), {0, 0, 0.8}, {2.25, 0, 0.6}, 0.13F, 0.1F), 0.22F);
}

float ear(const vec3& p)
{
    const vec3 from = p - vec3(6.65, -1.1, -0.3);
    const float back = from.z + 0.22F * from.y;
    const vec3 q(from.x + 0.35F * back - 0.22F * from.y, from.y, back);
    const float shell =
        joined(oval(q, {0, 0.5, -0.1}, {0.6, 2.2, 1.55}), oval(q, {0, -1.8, 0.2}, {0.45, 0.95, 0.8}), 0.5F);
    return carved(shell, oval(q, {0.65, 0.35, 0.1}, {0.65, 1.5, 0.95}), 0.3F);
}

/// Parted in the middle, and swept back in waves to a knot.
float hair(const vec3& p)
{
    const vec3 fromKnot = p - vec3(0, 1.2, -11);
    const float around = std::atan2(p.x, fromKnot.y - 0.12F * fromKnot.z);
    const float wave = 0.07F * std::sin(0.75F * fromKnot.z + 3 * around) * glm::smoothstep(0.0F, 0.5F, around);
    const float locks =
        0.2F * std::hypot(std::sin(11 * (around + wave)), 0.3F) + 0.06F * std::sin(4 * around + 0.6F * p.z);
    const float cap = oval(p, {0, 3.2, -0.4}, {7.75, 8.4, 9.75}) - locks;
    const float hairline = 6.9F - 0.055F * p.x * p.x - 0.28F * p.x - 0.62F * std::max(5.5F - p.z, 0.0F) +
                           2.4F * std::exp(-0.2F * (p.z + 0.3F) * (p.z + 0.3F));
    const float twist = std::atan2(p.x, fromKnot.y) + 0.45F * fromKnot.z;
    const float knot = oval(fromKnot, vec3(0), {3.9, 3.7, 3.1}) - 0.22F * std::abs(std::sin(4 * twist));
    return joined(carved(cap, 0.6F * (p.y - hairline), 0.8F), knot, 0.5F);
}

float head(const vec3& p)
{
    float form = skull(p);
    if (form > 6)
        return form - 4;
    if (p.z > 3)
        form = withMouth(withNose(withEye(form, p), p), p);
    return joined(joined(form, ear(p), 0.4F), hair(p), 0.25F);
}

float torso(const vec3& p)
{
    float form = oval(p, {0, -29, -2.2}, {14.5, 13.5, 9.4});
    form = joined(form, limb(p, {2, -14.6, -4.2}, {14.5, -20.8, -3.4}, 2.6F, 2.6F), 3.0F);
    form = joined(form, oval(p, {14.8, -25, -2.8}, {4.6, 6.0, 4.8}), 4.5F);
    form = joined(form, limb(p, {0, -4, -1.6}, {0, -17, -3}, 4.5F, 4.8F), 2.5F);
    form = joined(form, limb(p, {3.9, -4.5, -1.6}, {1.3, -17.2, 1.5}, 0.8F, 0.6F), 1.8F);
    form = joined(form, limb(p, {1.9, -18.4, 2.7}, {11, -18.7, -1.6}, 0.6F, 0.4F), 2.0F);
    // Cut off below the chest in a curve, as a sculptor would.
    return carved(form, 0.7F * (p.y + 35 - 0.027F * p.x * p.x), 0.9F);
}

float foot(const vec3& p)
{
    const float radius = length(vec2(p.x, p.z + 2));
    const float waist = 0.75F * (radius - 4.6F - 0.16F * (p.y + 36.5F) * (p.y + 36.5F));
    const float stem = carved(carved(waist, 7.2F - radius, 0.5F), -32.5F - p.y, 0.5F);
    return carved(joined(stem, carved(radius - 8.6F, -40.6F - p.y, 0.9F), 0.4F), p.y + 43, 0.5F);
}

/// From the first of `stops` to the last. Each has its coordinate and the spacing there.
std::vector<float> gradedPlanes(const std::vector<vec2>& stops)
{
    std::vector<float> planes{stops[0].x};
    for (size_t i = 1; i < stops.size(); ++i)
        while (planes.back() < stops[i].x)
            planes.push_back(
                planes.back() +
                glm::mix(stops[i - 1].y, stops[i].y, (planes.back() - stops[i - 1].x) / (stops[i].x - stops[i - 1].x)));
    return planes;
}

} // namespace

void addBust(Mesh& mesh)
{
    std::vector<float> across = gradedPlanes({{0.09, 0.18}, {4.8, 0.2}, {8, 0.32}, {10, 0.8}, {22, 0.9}});
    for (const float plane : std::vector(across))
        across.insert(across.begin(), -plane);
    addLevelSurface(
        mesh,
        [](const vec3& point) {
            const vec3 p(std::sqrt(point.x * point.x + 0.004F), point.y, point.z);
            return joined(joined(head(p), torso(p), 0.9F), foot(p), 0.6F);
        },
        {across,
         gradedPlanes(
             {{-44.3, 0.5}, {-38, 0.8}, {-16, 0.8}, {-8, 0.22}, {-7, 0.14}, {1, 0.15}, {3, 0.34}, {13.5, 0.34}}),
         gradedPlanes({{-15.5, 0.5}, {3, 0.45}, {7, 0.2}, {11.6, 0.2}})});
}

} // namespace lampwright
