// A caster with holes. A shadow map is all or nothing, so whatever passes most of the light is a hole.

#include "paint.glsl"

void main()
{
    vec4 color = paintedColor();
    if (color.a * (1.0 - paintedGlass(paintedFinish(color.rgb))) < 0.5)
        discard;
}
