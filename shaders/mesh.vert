// Carries a mesh into camera space, for the surface cache and for cut-out shadow casters.

layout(location = 0) in vec3 meshPosition;
layout(location = 1) in vec3 meshNormal;
layout(location = 2) in vec2 meshUv;
layout(location = 3) in vec4 meshColor;

uniform mat4 toClip;
uniform mat4 toCamera;
uniform mat3 normalToCamera;
uniform vec4 cut; // In camera space; above 0 where things are seen.

out vec3 position;
out vec3 vertexNormal;
out vec2 uv;
out vec4 vertexColor;
invariant gl_Position; // mark.frag needs the very depths of the cache.

void main()
{
    position = (toCamera * vec4(meshPosition, 1.0)).xyz;
    vertexNormal = normalToCamera * meshNormal;
    gl_ClipDistance[0] = dot(cut, vec4(position, 1.0));
    uv = meshUv;
    vertexColor = meshColor;
    gl_Position = toClip * vec4(meshPosition, 1.0);
}
