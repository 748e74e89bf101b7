// What a translucent surface lets through to the camera. Blending multiplies the layers.

#include "paint.glsl"

out vec4 through;

void main()
{
    vec4 color = paintedColor();
    through = vec4(1.0 - color.a + color.a * paintedTransmission() * color.rgb, 1.0);
}
