// One sky's luminance, wherever no solid surface hides it.

#include "surface.glsl"

uniform sampler2D panorama;
uniform mat3 cameraToPanorama;
PASSED vec3 weight;

out vec4 color;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    color = vec4(0.0);
    if (depthAt(pixel) > 0.0)
        return;
    vec3 direction = cameraToPanorama * vec3(planePoint(pixel) * perspective, -1.0);
    vec2 place =
        vec2(0.5 + atan(direction.x, TINY - direction.z) / (2.0 * PI), atan(length(direction.xz), direction.y) / PI);
    color.rgb = weight * textureLod(panorama, place, 0.0).rgb;
}
