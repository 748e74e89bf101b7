#version 410 core
// The viewport's lines, discs, rings and fills, in logical pixels from the top left.

uniform vec2 viewSize;

layout(location = 0) in vec4 positionAndLocal;
layout(location = 1) in vec3 ringWidthHalo;
layout(location = 2) in vec4 color;

out vec2 local;
flat out vec3 shape;
flat out vec4 ink;

void main()
{
    local = positionAndLocal.zw;
    shape = ringWidthHalo;
    ink = vec4(color.rgb * color.a, color.a);
    gl_Position = vec4((2.0 * positionAndLocal.xy / viewSize - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
