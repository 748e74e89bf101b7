// What a translucent surface lets through to the camera. Blending multiplies the layers.

#include "paint.glsl"

#include "glass.glsl"

out vec4 through;

void main()
{
    vec4 color = paintedColor();
    Finish finish = paintedFinish(color.rgb);
    float cosine = viewCosine(normalize(vertexNormal));
    vec3 passing = 1.0 - color.a + color.a * glassAt(color.rgb, paintedGlass(finish), specular, cosine).passed;
    // A closed solid counts once, and both its faces are drawn.
    through = vec4(isSolidGlass ? sqrt(passing) : passing, 1.0);
}
