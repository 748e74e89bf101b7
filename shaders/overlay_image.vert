#version 410 core
// One image of the viewport, as a strip of four corners.

uniform vec2 viewSize;
uniform vec4 target; // Left, top, width and height in logical pixels.
uniform vec4 source; // The same, as fractions of the image.

out vec2 uv;

void main()
{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    uv = source.xy + corner * source.zw;
    gl_Position = vec4((2.0 * (target.xy + corner * target.zw) / viewSize - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
