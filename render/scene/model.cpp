#include "render/scene/model.h"

namespace lampwright {

Box boundsOf(const std::vector<Part>& parts)
{
    Box box;
    for (const Part& part : parts)
        box.include(part.bounds());
    return box;
}

size_t triangleCount(const std::vector<Part>& parts)
{
    size_t count = 0;
    for (const Part& part : parts)
        count += part.mesh->triangles.size();
    return count;
}

} // namespace lampwright
