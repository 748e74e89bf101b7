// A pixel that a highlight barely touches is already white, so the edge of what burns out is jagged however well its
// light was averaged. It can only be smoothed on screen. Also compiled as C++; see common.glsl.

// No false colour comes near white, so those are left alone.
SHARED float whiteness(vec3 color)
{
    return min(color.r, min(color.g, color.b));
}

// The part of a pixel to take from each neighbour across, and from each one down. Colours are squared screen colours.
SHARED vec2 burntEdgeParts(vec3 own, vec3 left, vec3 right, vec3 above, vec3 below)
{
    vec4 around = vec4(whiteness(left), whiteness(right), whiteness(above), whiteness(below));
    float most = max(max(max(around.x, around.y), max(around.z, around.w)), whiteness(own));
    float least = min(min(min(around.x, around.y), min(around.z, around.w)), whiteness(own));
    float strength = saturate(8.0f * (most - 0.48f)) * saturate(4.0f * (most - least) - 1.0f);
    // Mostly along the edge, which keeps it sharp.
    vec2 slope = vec2(around.w - around.z, around.y - around.x);
    slope = slope * slope + 0.01f;
    return strength * (0.1f + 0.12f * slope / (slope.x + slope.y));
}
