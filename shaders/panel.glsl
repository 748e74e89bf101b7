// The physical area light. Its surface is in the frame of its face.

#include "emitter.glsl"
#include "highlight.glsl"
#include "passing.glsl"
#include "response.glsl"

// Luminance, or illuminance in the lux view, for each lumen.
vec3 integratedPanel(Face face, vec2 spread, Surface surface, Passing passing)
{
    // Below a thousandth of a radian the contour's terms cancel into noise, and size no longer matters.
    vec2 halfSize = isNarrow ? face.halfSize : max(face.halfSize, 5e-4 * face.centre.z);
    vec3 normal = surface.normal;
    vec3 lightVector = lightVectorOf(face.centre, halfSize, isRound ? discCorners() : 4, normal, isNarrow, spread);
    float illuminance = max(dot(lightVector, normal), 0.0);

    vec3 share = illuminance * passing.diffuse;
    if (!luxView) {
        share *= diffuseTerm(surface, illuminance * inversesqrt(dot(lightVector, lightVector) + TINY));
        float reach = face.centre.z * spread.x / spread.y;
        vec4 glossy = glossyFace(face.centre, halfSize, reach, surface.finish, normal, surface.toView);
        glossy.rgb *= passing.gloss;
        share += isNarrow ? glossy.rgb * min(illuminance / max(glossy.w, TINY), 2.0) : glossy.rgb;
    }
    float luminance = 1.0 / (PI * areaOf(halfSize, isRound) * spread.x * spread.x);
    return illuminance > 0.0 ? share * luminance : vec3(0.0);
}

// The same for a panel that looks small, at a third of the cost: a point light, corrected to second order in its size.
vec3 distantPanel(Face face, Surface surface, Passing passing)
{
    float inverse = inversesqrt(dot(face.centre, face.centre) + TINY);
    vec3 toLight = face.centre * inverse;
    vec3 normal = surface.normal;
    vec2 seen = face.halfSize * (inverse * (isRound ? sqrt(0.75) : 1.0));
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
        return illuminance * passing.diffuse;
    float alpha = alphaOf(surface.finish.roughness);
    float widened = sqrt(alpha * alpha + 0.5 * dot(variance, 1.0 - toLight.xy * toLight.xy));
    return illuminance * (passing.diffuse * diffuseTerm(surface, cosine) +
                          passing.gloss * glossTerm(surface.finish, widened, normal, surface.toView, toLight, 0.0));
}

vec3 panelShare(Light light, Surface surface)
{
    Face face = faceOf(light, surface);
    float nearness = isNarrow ? 1.0 : nearnessOf(light, surface);
    surface.normal *= face.axes;
    surface.toView *= face.axes;
    Passing passing = passingOf(face, light.shape.xy, surface);
    vec3 share = vec3(0.0);
    if (hasNearForm)
        share += nearness * integratedPanel(face, light.shape.xy, surface, passing);
    if (hasDistantForm)
        share += (1.0 - nearness) * distantPanel(face, surface, passing);
    // A surface flush with the panel gets nothing, on whichever side rounding puts it.
    return face.centre.z > 0.05 * pixelSize(surface.depth) ? face.share * share : vec3(0.0);
}
