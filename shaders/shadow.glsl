// Looks a surface up in a light's shadow map. The map is an atlas of square faces.

struct Shadow {
    mat4 fromCamera; // To the map's space: its apex at the origin, looking along +Z. A sun's spans -1 to 1 in X and Y.
    vec2 faceToAtlas;
    vec2 depthTerms; // Depth is x + y / distance.
    float zoom;      // From a tangent to -1..1 on a face.
    float lift;      // How far a receiver is raised off its surface: metres for a sun, else for each metre of distance.
    vec3 cascade;    // A sun's finer face: the offset and the scale from the coarse one. The scale is 0 without one.
};

// Raising the receiver by about a texel is the only bias, and it scales with the scene by itself.
float shadowFactor(Shadow shadow, sampler2DShadow map, vec3 position, vec3 faceNormal)
{
    vec3 point = (shadow.fromCamera * vec4(position, 1.0)).xyz;
    vec3 outwards = mat3(shadow.fromCamera) * faceNormal;
    vec2 face = vec2(0.0);
    vec3 lookup;
    if (isSun) {
        vec2 fine = (point.xy - shadow.cascade.xy) * shadow.cascade.z;
        bool isFine = shadow.cascade.z > 0.0 && max(abs(fine.x), abs(fine.y)) < 0.99;
        point += outwards * (isFine ? shadow.lift / shadow.cascade.z : shadow.lift);
        face.x = isFine ? 1.0 : 0.0;
        lookup = vec3(isFine ? (point.xy - shadow.cascade.xy) * shadow.cascade.z : point.xy, point.z - 2e-6);
    } else {
        vec3 size = abs(point);
        point += outwards * (shadow.lift * (hasCubeMap ? max(size.x, max(size.y, size.z)) : size.z));
        if (hasCubeMap) {
            size = abs(point);
            bool alongX = size.x >= max(size.y, size.z);
            bool alongY = !alongX && size.y >= size.z;
            point = alongX ? point.yzx : alongY ? point.zxy : point;
            face = vec2(alongX ? 0.0 : alongY ? 1.0 : 2.0, point.z < 0.0 ? 1.0 : 0.0);
        }
        float inverse = 1.0 / max(abs(point.z), TINY);
        lookup = vec3(point.xy * (shadow.zoom * inverse), shadow.depthTerms.x + shadow.depthTerms.y * inverse);
    }
    return textureLod(map, vec3((face + 0.5 + 0.5 * lookup.xy) * shadow.faceToAtlas, lookup.z), 0.0);
}
