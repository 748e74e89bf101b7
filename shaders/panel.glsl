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
vec3 integratedPanel(Light light, Surface surface, vec3 centre, vec3 normal, vec3 toView)
{
    // Below a thousandth of a radian the contour's terms cancel into noise, and size no longer matters.
    vec2 halfSize = isNarrow ? light.shape.xy : max(light.shape.xy, 5e-4 * centre.z);
    vec2 low = centre.xy - halfSize;
    vec2 high = centre.xy + halfSize;
    float height = centre.z;
    vec2 spread = light.shape.zw;

    Outline outline = visibleOutline(low, high, height, normal);
    vec3 lightVector = isNarrow ? spreadVector(outline, height, spread) : outlineVector(outline);
    float illuminance = max(dot(lightVector, normal), 0.0);

    vec3 share = vec3(illuminance);
    if (!luxView) {
        vec3 toLight = lightVector * inversesqrt(dot(lightVector, lightVector) + TINY);
        share *= diffuseTerm(surface.finish, grazingWeight(sqrt(saturate(0.5 + 0.5 * dot(toLight, toView)))));
        float scale = 1.0;
        if (isNarrow) {
            // Highlights see the spread's disc as a square, scaled to give the same lux.
            float reach = height * spread.x / spread.y;
            low = clamp(vec2(-reach), low, high);
            high = clamp(vec2(reach), low, high);
            float squareLux = dot(outlineVector(visibleOutline(low, high, height, normal)), normal);
            scale = saturate(illuminance / max(squareLux, TINY));
        }
        share += scale * glossyRectangle(low, high, height, surface.finish, normal, toView);
    }
    float luminance = 1.0 / (4.0 * PI * halfSize.x * halfSize.y * spread.x * spread.x);
    return illuminance > 0.0 ? share * luminance : vec3(0.0);
}

// The same for a panel that looks small, at a third of the cost: a point light, corrected to second order in its size.
vec3 distantPanel(vec2 halfSize, Surface surface, vec3 centre, vec3 normal, vec3 toView)
{
    float inverse = inversesqrt(dot(centre, centre));
    vec3 toLight = centre * inverse;
    vec2 seen = halfSize * inverse;
    vec2 variance = seen * seen * (1.0 / 3.0);
    float cosine = dot(normal, toLight);
    float mean = cosine * (1.0 + dot(variance, 12.0 * toLight.xy * toLight.xy - 2.0)) -
                 4.0 * dot(variance, normal.xy * toLight.xy);
    // The cosine varies by this much over the panel, and counts only where it is positive.
    float sway = length(normal.xy * seen) + TINY;
    float above = max(sway - abs(mean), 0.0);
    float illuminance = (max(mean, 0.0) + above * above * (0.25 / sway)) * toLight.z * inverse * inverse * (1.0 / PI);
    if (luxView)
        return vec3(illuminance);
    float alpha = alphaOf(surface.finish.roughness);
    float widened = sqrt(alpha * alpha + 0.5 * dot(variance, 1.0 - toLight.xy * toLight.xy));
    return illuminance * brdfWithAlpha(surface.finish, widened, normal, toView, toLight);
}

// A draft blends from one form to the other, so that each can be drawn on just the tiles that need it.
vec3 panelShare(Light light, Surface surface)
{
    const vec3 flip = vec3(1.0, 1.0, -1.0);
    vec3 centre = ((light.position - surface.position) * light.axes) * flip;
    vec3 normal = (surface.normal * light.axes) * flip;
    vec3 toView = (surface.toView * light.axes) * flip;
    float nearness = 1.0;
    if (!refined && !isNarrow) {
        float radius = sqrt(dot(light.shape.xy, light.shape.xy) / dot(centre, centre));
        nearness = saturate(5.0 * radius / distantLimit(surface.finish.roughness) - 5.0);
    }
    vec3 share = vec3(0.0);
    if (hasNearForm)
        share += nearness * integratedPanel(light, surface, centre, normal, toView);
    if (hasDistantForm)
        share += (1.0 - nearness) * distantPanel(light.shape.xy, surface, centre, normal, toView);
    // A surface flush with the panel gets nothing, on whichever side rounding puts it.
    return centre.z > 0.05 * pixelSize(surface.depth) ? share : vec3(0.0);
}
