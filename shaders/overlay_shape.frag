#version 410 core
// Smooths a shape's edge by its distance, and lays a dark halo round it. The result is premultiplied.

uniform float pixelRatio;

in vec2 local;
flat in vec3 shape; // Ring radius, half width, halo strength.
flat in vec4 ink;

out vec4 result;

void main()
{
    float outside = abs(length(local) - shape.x) - shape.y;
    float cover = clamp(0.5 - outside * pixelRatio, 0.0, 1.0);
    float halo = shape.z * ink.a * clamp(1.0 - outside / 1.4, 0.0, 1.0);
    result = mix(vec4(0.0, 0.0, 0.0, halo), ink, cover);
}
