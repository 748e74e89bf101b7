// A luminaire's opening, every part of which sends out an equal share of its candela.

#include "emitter.glsl"
#include "highlight.glsl"
#include "response.glsl"

// `direction` is towards the light, in the face's frame.
float candelaAlong(Light light, vec3 direction)
{
    return profileCandela(light, vec3(-direction.xy, direction.z));
}

// The sum over its cells, as Emitter::illuminance() takes it.
vec3 summedOpening(Light light, Face face, Surface surface, float gloss)
{
    bool isMirrored = isSummedMirrored(face, isRound);
    vec3 centre = mirroredIf(isMirrored, face.centre);
    vec2 halfSize = mirroredIf(isMirrored, vec3(summedHalfSize(face), 0.0)).xy;
    float nearest = nearestReach(centre, halfSize);
    vec3 sum = vec3(0.0);
    float y = centre.y - halfSize.y;
    do {
        Cell row = cellFrom(y, centre.y + halfSize.y, nearest, light.shape.z);
        float chord = halfSize.x;
        if (isRound)
            chord *= meanChord((y - centre.y) / halfSize.y, (row.end - centre.y) / halfSize.y);
        float away = max(length(vec2(row.middle, centre.z)), 1e-3 * nearest);
        float x = centre.x - chord;
        do {
            Cell cell = cellFrom(x, centre.x + chord, away, light.shape.z);
            float inverse = inversesqrt(cell.middle * cell.middle + away * away);
            vec3 direction = mirroredIf(isMirrored, vec3(cell.middle, row.middle, centre.z)) * inverse;
            float weight = cell.width * row.width * inverse * inverse;
            sum += weight * candelaAlong(light, direction) * responseTo(surface, direction, 0.0, gloss);
            x = cell.end;
        } while (x < centre.x + chord);
        y = row.end;
    } while (y < centre.y + halfSize.y);
    return sum / areaOf(halfSize, isRound);
}

// A polished surface would show each cell apart. It shows the face instead, as bright as where the mirrored ray meets
// it.
vec3 mirroredOpening(Light light, Face face, Surface surface)
{
    vec3 side = vec3(1.0, 1.0, face.centre.z < 0.0 ? -1.0 : 1.0);
    vec3 normal = surface.normal * side;
    vec3 toView = surface.toView * side;
    vec2 halfSize = max(face.halfSize, 5e-4 * length(face.centre));
    vec3 centre = vec3(face.centre.xy, max(abs(face.centre.z), 1e-3 * length(face.centre)));
    vec3 ray = reflect(-toView, normal);
    vec2 met = clamp(ray.xy * (centre.z / max(ray.z, 1e-3)), centre.xy - halfSize, centre.xy + halfSize);
    vec3 direction = normalize(vec3(met, centre.z));
    float luminance = candelaAlong(light, direction * side) / (areaOf(halfSize, isRound) * direction.z);
    return luminance * glossyFace(centre, halfSize, 0.0, surface.finish, normal, toView).rgb;
}

vec3 openingShare(Light light, Surface surface)
{
    Face face = faceOf(light, surface);
    float nearness = 0.0;
    if (!luxView && !classic)
        nearness = min(nearnessOf(light, surface), nearnessAt(vec2(0.5 * light.shape.z), surface));
    surface.normal *= face.axes;
    surface.toView *= face.axes;
    vec3 share = vec3(0.0);
    if (hasDistantForm)
        share += summedOpening(light, face, surface, 1.0 - nearness);
    if (hasNearForm)
        share += nearness * mirroredOpening(light, face, surface);
    return share;
}
