// Adds pictures into one.

#include "sums.glsl"

out vec4 color;

void main()
{
    color = vec4(sumAt(ivec2(gl_FragCoord.xy)), 0.0);
}
