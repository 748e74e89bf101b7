// Draws solid geometry into a shadow map.

layout(location = 0) in vec3 meshPosition;

uniform mat4 toClip;

void main()
{
    gl_Position = toClip * vec4(meshPosition, 1.0);
}
