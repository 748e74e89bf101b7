// From linear light to screen colours.

// Leaves colours below the shoulder as they are, and rolls brighter ones off towards white without a shift of hue. The
// shoulder is that of Khronos's PBR Neutral; its toe is left out, as it would hide the faint light that users judge.
SHARED vec3 toneMap(vec3 color)
{
    const float shoulder = 0.76f;
    const float room = 1.0f - shoulder;
    float peak = max(max(color.r, color.g), max(color.b, shoulder));
    float mapped = 1.0f - room * room / (peak + room - shoulder);
    return mix(vec3(mapped), color * (mapped / peak), 1.0f / (0.15f * (peak - mapped) + 1.0f));
}

// The sRGB curve within a quarter of an 8-bit step, from square roots, which cost far less than pow.
SHARED vec3 encodeSrgb(vec3 color)
{
    vec3 x = clamp(color, 0.0f, 1.0f);
    vec3 second = sqrt(x);
    vec3 fourth = sqrt(second);
    vec3 curve = -0.078660f + 0.305812f * fourth + 0.825314f * second - 0.052999f * x;
    return min(12.92f * x, max(curve, 0.04045f));
}

// An sRGB ramp of evenly rising lightness, from dark violet at 0 through red and orange to pale yellow at 1.
SHARED vec3 falseColorRamp(float t)
{
    float x = 5.0f * saturate(t);
    vec3 color = mix(vec3(0.04f, 0.03f, 0.15f), vec3(0.21f, 0.13f, 0.53f), saturate(x));
    color = mix(color, vec3(0.60f, 0.17f, 0.55f), saturate(x - 1.0f));
    color = mix(color, vec3(0.91f, 0.36f, 0.33f), saturate(x - 2.0f));
    color = mix(color, vec3(0.99f, 0.66f, 0.18f), saturate(x - 3.0f));
    return mix(color, vec3(0.99f, 0.97f, 0.68f), saturate(x - 4.0f));
}

// Logarithmic, with `top` at the ramp's end.
SHARED vec3 falseColor(float value, float top, float decades)
{
    return falseColorRamp(1.0f + log2(max(value / top, TINY)) * (0.30103f / decades));
}
