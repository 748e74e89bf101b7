// A caster with holes. A shadow map is all or nothing, so whatever passes most of the light is a hole.

#include "paint.glsl"

void main()
{
    if (paintedColor().a * (1.0 - paintedTransmission()) < 0.5)
        discard;
}
