// Anti-aliasing: blends each pixel with the neighbours whose surfaces cover part of it.

uniform sampler2D picture;
uniform sampler2D coverage; // The parts that belong to the left, right, upper and lower neighbours.

out vec4 color;

// Screen colours are squared, which is near enough to linear for blending.
vec3 valueAt(ivec2 pixel)
{
    vec3 value = texelFetch(picture, pixel, 0).rgb;
    return toScreen ? value * value : value;
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 before = max(pixel - 1, 0);
    ivec2 after = min(pixel + 1, textureSize(picture, 0) - 1);
    vec4 parts = texelFetch(coverage, pixel, 0);
    vec3 sum = max(1.0 - dot(parts, vec4(1.0)), 0.0) * valueAt(pixel) + parts.x * valueAt(ivec2(before.x, pixel.y)) +
               parts.y * valueAt(ivec2(after.x, pixel.y)) + parts.z * valueAt(ivec2(pixel.x, before.y)) +
               parts.w * valueAt(ivec2(pixel.x, after.y));
    color = vec4(toScreen ? sqrt(sum) : sum, 1.0);
}
