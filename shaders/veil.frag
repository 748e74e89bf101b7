// What a translucent surface lets through to the camera. Blending multiplies the layers.

#include "paint.glsl"

out vec4 passed;

void main()
{
    vec4 color = paintedColor();
    passed = vec4(1.0 - color.a + color.a * paintedTransmission() * color.rgb, 1.0);
}
