// Reads the cache of visible surfaces. A scene with glass has a second layer, the nearest translucent surface,
// `layerStride` rows further on.

#include "packing.glsl"

uniform usampler2D surfaces;
uniform sampler2D faceNormals;
uniform sampler2D glow;
uniform sampler2D shades;    // The square root of the colour that a surface scatters through from behind.
uniform sampler2D glassTint; // What all the translucent surfaces in front let through.
PASSED vec4 pixelToPlane;    // Scale and offset from a pixel to the camera's image plane.
PASSED float layerStride;
PASSED float perspective; // 1, or 0 for an orthographic camera.

// In camera space.
struct Surface {
    float depth; // 0 where there is none.
    vec3 position;
    vec3 toView;
    vec3 normal;
    Finish finish;
};

float depthAt(ivec2 pixel)
{
    return uintBitsToFloat(texelFetch(surfaces, pixel, 0).x);
}

// Where the pixel's centre lies on the image plane.
vec2 planePoint(ivec2 pixel)
{
    vec2 at = vec2(pixel);
    return vec2(at.x, at.y >= layerStride ? at.y - layerStride : at.y) * pixelToPlane.xy + pixelToPlane.zw;
}

Surface surfaceAt(ivec2 pixel)
{
    uvec4 bits = texelFetch(surfaces, pixel, 0);
    vec2 plane = planePoint(pixel);
    float depth = uintBitsToFloat(bits.x);
    return Surface(depth, vec3(plane * (depth * perspective + (1.0 - perspective)), -depth),
                   normalize(vec3(-perspective * plane, 1.0)), unpackNormal(bits.y), unpackFinish(bits.zw));
}

// The width of a pixel at that depth, in metres.
float pixelSize(float depth)
{
    return pixelToPlane.x * (depth * perspective + (1.0 - perspective));
}

// The angular radius below which a panel lights such a surface much as a point would. See emitter.glsl.
float distantLimit(float roughness)
{
    return min(1.25 * alphaOf(roughness), 0.3);
}
