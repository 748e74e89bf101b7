// The physical area light. Vectors here are in the frame of area.glsl.

#include "area.glsl"
#include "emitter.glsl"

// GGX's distribution of half vectors is a cosine lobe squeezed towards the normal by alpha. Undoing the squeeze turns
// its integral over a patch of the light into the same contour integral as the diffuse one.
vec3 stretchedHalfVector(vec3 point, vec3 normal, vec3 toView, float alpha)
{
    vec3 halfway = normalize(point) + toView;
    return halfway + normal * (dot(halfway, normal) * (alpha - 1.0));
}

// The glossy luminance from a patch of luminance 1. Fresnel and masking change slowly, and are taken at its mean.
vec3 glossyPatch(vec2 low, vec2 high, float height, Finish finish, vec3 normal, vec3 toView)
{
    float alpha = alphaOf(finish.roughness);
    vec3 a = stretchedHalfVector(vec3(low.x, low.y, height), normal, toView, alpha);
    vec3 b = stretchedHalfVector(vec3(high.x, low.y, height), normal, toView, alpha);
    vec3 c = stretchedHalfVector(vec3(high.x, high.y, height), normal, toView, alpha);
    vec3 d = stretchedHalfVector(vec3(low.x, high.y, height), normal, toView, alpha);
    vec3 sum = edgeVector(a, b) + edgeVector(b, c) + edgeVector(c, d) + edgeVector(d, a);
    float covered = dot(sum, normal);

    vec3 halfway = sum * alpha + normal * (covered * (1.0 - alpha));
    halfway *= inversesqrt(dot(halfway, halfway) + TINY);
    float cosHalf = max(dot(halfway, normal), 1e-3);
    float cosViewHalf = saturate(dot(halfway, toView));
    float cosView = dot(normal, toView);
    float cosLight = saturate(2.0 * cosViewHalf * cosHalf - cosView);
    // dω(light) = 4 (V·H) dω(half)
    float rest = smithVisibility(cosLight, abs(cosView), alpha) * cosLight * 4.0 * cosViewHalf / cosHalf;
    return fresnelTerm(finish, grazingWeight(cosViewHalf)) * (max(covered, 0.0) * (1.0 / PI) * rest);
}

// A patch's edges bend a little among half vectors, so the refined picture takes the rectangle in several.
vec3 glossyRectangle(vec2 low, vec2 high, float height, Finish finish, vec3 normal, vec3 toView)
{
    if (!refined)
        return glossyPatch(low, high, height, finish, normal, toView);
    const int side = 3;
    // Even steps of angle, not of length, so that a near light's patches all look alike in size.
    vec2 from = atan(low / height);
    vec2 to = atan(high / height);
    vec2 third = clamp(height * tan(mix(from, to, 1.0 / 3.0)), low, high);
    vec2 twoThirds = clamp(height * tan(mix(from, to, 2.0 / 3.0)), third, high);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < side * side; ++i) {
        ivec2 cell = ivec2(i % side, i / side);
        bvec2 isFirst = equal(cell, ivec2(0));
        bvec2 isLast = equal(cell, ivec2(side - 1));
        sum += glossyPatch(mix(mix(third, twoThirds, isLast), low, isFirst),
                           mix(mix(twoThirds, high, isLast), third, isFirst), height, finish, normal, toView);
    }
    return sum;
}

// Luminance, or illuminance in the lux view, for each lumen.
vec3 panelShare(Light light, Surface surface)
{
    const vec3 flip = vec3(1.0, 1.0, -1.0);
    vec3 centre = ((light.position - surface.position) * light.axes) * flip;
    vec3 normal = (surface.normal * light.axes) * flip;
    vec3 toView = (surface.toView * light.axes) * flip;
    // Below a thousandth of a radian the contour's terms cancel into noise, and size no longer matters.
    vec2 halfSize = isNarrow ? light.halfSize : max(light.halfSize, 5e-4 * centre.z);
    vec2 low = centre.xy - halfSize;
    vec2 high = centre.xy + halfSize;
    float height = centre.z;

    Outline outline = visibleOutline(low, high, height, normal);
    vec3 lightVector = isNarrow ? spreadVector(outline, height, light.spread) : outlineVector(outline);
    float illuminance = max(dot(lightVector, normal), 0.0);

    vec3 share = vec3(illuminance);
    if (!luxView) {
        vec3 toLight = lightVector * inversesqrt(dot(lightVector, lightVector) + TINY);
        share *= diffuseTerm(surface.finish, grazingWeight(sqrt(saturate(0.5 + 0.5 * dot(toLight, toView)))));
        float scale = 1.0;
        if (isNarrow) {
            // Highlights see the spread's disc as a square, scaled to give the same lux.
            float reach = height * light.spread.x / light.spread.y;
            low = clamp(vec2(-reach), low, high);
            high = clamp(vec2(reach), low, high);
            float squareLux = dot(outlineVector(visibleOutline(low, high, height, normal)), normal);
            scale = saturate(illuminance / max(squareLux, TINY));
        }
        share += scale * glossyRectangle(low, high, height, surface.finish, normal, toView);
    }
    float luminance = 1.0 / (4.0 * PI * halfSize.x * halfSize.y * light.spread.x * light.spread.x);
    // A surface flush with the panel gets nothing, on whichever side rounding puts it.
    return height > 0.05 * pixelSize(surface.depth) && illuminance > 0.0 ? share * luminance : vec3(0.0);
}
