#version 410 core
// An image that lies in the scene, as a strip of four corners.

uniform vec4 corners[4];

out vec2 uv;

void main()
{
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = corners[gl_VertexID];
}
