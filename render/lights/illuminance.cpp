#include "render/lights/opening_sum.h"

// Emitter::illuminance(), by the formulas that the shaders use, at a finer grain.

namespace lampwright {
namespace {

constexpr int discCorners = 64;
constexpr float cellAngle = 0.04F; // Radians, for a diffuser.

vec3 luxAlong(const Arrival& arrival, const vec3& normal)
{
    return arrival.illuminance * std::max(dot(normal, arrival.direction), 0.0F);
}

float spreadLux(const SeenFace& face, const distribution::Spread& spread, const vec3& normal)
{
    if (face.centre.z <= 0 || face.share <= 0)
        return 0;
    const vec2 halfSize = spread.isNarrow() ? face.halfSize : glsl::summedHalfSize(face);
    const vec2 angle(spread.sine, spread.cosine);
    const vec3 vector = face.isRound
                            ? glsl::lightVectorOf(face.centre, halfSize, discCorners, normal, spread.isNarrow(), angle)
                            : glsl::lightVectorOf(face.centre, halfSize, 4, normal, spread.isNarrow(), angle);
    return std::max(dot(vector, normal), 0.0F) * face.share /
           (glsl::PI * glsl::areaOf(halfSize, face.isRound) * spread.sine * spread.sine);
}

/// What the baffle and the image leave of spreadLux().
vec3 meanPassing(const SeenFace& face, const distribution::Spread& spread, const FaceImage* image, const vec3& normal)
{
    constexpr int slices = 48;
    const float reach = spread.isNarrow() ? face.centre.z * spread.sine / spread.cosine : 1e12F;
    const float scale = glsl::sliceScale(face);
    dvec3 passed(0);
    double offered = 1e-100;
    for (int y = 0; y < slices; ++y) {
        const glsl::Slice row = glsl::sliceOf(glsl::shiningRows(face, reach), scale, static_cast<float>(y), slices);
        const vec2 chord = glsl::shiningChord(face, face.isRound, reach, row.middle);
        for (int x = 0; x < slices; ++x) {
            const glsl::Slice cell = glsl::sliceOf(chord, scale, static_cast<float>(x), slices);
            const vec3 way(cell.middle, row.middle, face.centre.z);
            const vec3 direction = normalize(way);
            const double weight =
                double{cell.width} * row.width * std::max(dot(direction, normal), 1e-4F) * direction.z / dot(way, way);
            vec3 passing(spread.baffle.passing(SeenFace::leaving(direction)));
            if (image)
                passing *= image->meanOver(glsl::imageCoordinates(face, {cell.from, row.from}),
                                           glsl::imageCoordinates(face, {cell.to, row.to}));
            passed += weight * dvec3(passing);
            offered += weight;
        }
    }
    return passed / offered;
}

} // namespace

vec3 Emitter::illuminance(const vec3& toLight, const vec3& normal) const
{
    if (const distribution::Sky* dome = sky())
        return dome->map->illuminance(normal * dome->turn);
    if (!isExtended())
        return luxAlong(sample(toLight, vec2(0)), normal);
    const SeenFace face(*this, toLight);
    if (const auto* spread = std::get_if<distribution::Spread>(&distribution)) {
        const float open = spreadLux(face, *spread, normal * face.axes);
        const bool isModified = open > 0 && (image || spread->baffle.isSet());
        return isModified ? open * meanPassing(face, *spread, image.get(), normal * face.axes) : vec3(open);
    }
    const auto* profile = std::get_if<distribution::Profile>(&distribution);
    return sumOverOpening(face, distribution, cellAngle * (profile ? profile->detail() : 1),
                          [facing = normal * face.axes](const vec3& way) { return dot(way, facing); });
}

} // namespace lampwright
