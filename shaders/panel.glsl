// The physical area light. Vectors here are in the frame of area.glsl.

#include "area.glsl"
#include "emitter.glsl"

PASSED float distantScale; // On distantLimit(); the refined picture is stricter.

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

// The ends of the three parts of a span, in even steps of angle, so that a near light's parts look alike in size.
vec4 thirds(float low, float high, float height)
{
    vec2 angles = atan(vec2(low, high) / height);
    vec2 inner = clamp(height * tan(mix(angles.xx, angles.yy, vec2(1.0, 2.0) / 3.0)), low, high);
    return vec4(low, inner, high);
}

// The glossy luminance from a rectangle of luminance 1 and, for a narrow spread, in w the lux that the same patches
// give. A patch's edges bend a little among half vectors, so the refined picture takes 3 × 3, and trims each row to the
// spread's disc of radius `reach`.
vec4 glossyRectangle(vec2 low, vec2 high, float height, float reach, Finish finish, vec3 normal, vec3 toView)
{
    int side = refined ? 3 : 1;
    vec4 rows = refined ? thirds(low.y, high.y, height) : vec4(low.y, high.yyy);
    vec4 allColumns = refined ? thirds(low.x, high.x, height) : vec4(low.x, high.xxx);
    vec4 sum = vec4(0.0);
    for (int row = 0; row < side; ++row, rows = rows.yzww) {
        vec4 columns = allColumns;
        if (isNarrow) {
            float meanSquare = (rows.x * rows.x + rows.x * rows.y + rows.y * rows.y) / 3.0;
            float chord = sqrt(max(reach * reach - meanSquare, 0.0));
            columns = clamp(columns, min(-chord, high.x), max(chord, low.x));
            Outline outline = visibleOutline(vec2(columns.x, rows.x), vec2(columns.w, rows.y), height, normal);
            sum.w += dot(outlineVector(outline), normal);
        }
        for (int column = 0; column < side; ++column, columns = columns.yzww)
            sum.rgb += glossyPatch(vec2(columns.x, rows.x), vec2(columns.y, rows.y), height, finish, normal, toView);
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
        float reach = height * spread.x / spread.y;
        if (isNarrow) {
            vec2 gap = clamp(vec2(0.0), low, high);
            vec2 extent = sqrt(max(reach * reach - gap.yx * gap.yx, 0.0));
            low = clamp(-extent, low, high);
            high = clamp(extent, low, high);
        }
        vec4 glossy = glossyRectangle(low, high, height, reach, surface.finish, normal, toView);
        share += isNarrow ? glossy.rgb * min(illuminance / max(glossy.w, TINY), 2.0) : glossy.rgb;
    }
    float luminance = 1.0 / (4.0 * PI * halfSize.x * halfSize.y * spread.x * spread.x);
    return illuminance > 0.0 ? share * luminance : vec3(0.0);
}

// The same for a panel that looks small, at a third of the cost: a point light, corrected to second order in its size.
vec3 distantPanel(vec2 halfSize, Surface surface, vec3 centre, float inverse, vec3 normal, vec3 toView)
{
    vec3 toLight = centre * inverse;
    vec2 seen = halfSize * inverse;
    vec2 variance = seen * seen * (1.0 / 3.0);
    float cosine = dot(normal, toLight);
    float growth = dot(variance, 12.0 * toLight.xy * toLight.xy - 2.0);
    // The square stands in for the fourth order, whose factor runs from 0.63 edge-on to 1.05 face-on.
    float mean = cosine * (1.0 + growth + 0.85 * growth * growth) - 4.0 * dot(variance, normal.xy * toLight.xy);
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

// This blends from one form to the other, so that each can be drawn on just the tiles that need it.
vec3 panelShare(Light light, Surface surface)
{
    const vec3 flip = vec3(1.0, 1.0, -1.0);
    vec3 offset = light.position - surface.position;
    float inverse = inversesqrt(dot(offset, offset) + TINY);
    vec3 centre = (offset * light.axes) * flip;
    vec3 normal = (surface.normal * light.axes) * flip;
    vec3 toView = (surface.toView * light.axes) * flip;
    float nearness = 1.0;
    if (!isNarrow) {
        vec2 seen = light.shape.xy * inverse * (1.0 / (distantScale * distantLimit(surface.finish.roughness)));
        nearness = saturate(2.0 * dot(seen, seen) - 2.0);
    }
    vec3 share = vec3(0.0);
    if (hasNearForm)
        share += nearness * integratedPanel(light, surface, centre, normal, toView);
    if (hasDistantForm)
        share += (1.0 - nearness) * distantPanel(light.shape.xy, surface, centre, inverse, normal, toView);
    // A surface flush with the panel gets nothing, on whichever side rounding puts it.
    return centre.z > 0.05 * pixelSize(surface.depth) ? share : vec3(0.0);
}
