// Marks where the cache shows a surface. The depth test decides, and the material goes unused.

#include "paint.glsl"

out vec4 mark;

void main()
{
    mark = vec4(1.0);
}
