#include "render/raster/backdrop.h"

#include <glm/ext.hpp>

namespace lampwright {

void drawBackdrop(GlTexture& target, Programs& programs, const Surfaces& surfaces, const Camera& camera)
{
    const Projection& projection = surfaces.projection();
    // A view straight along the ground gets an upright grid instead.
    const dvec3 facing = abs(projection.aim.direction);
    const bool isLevel = projection.orthographic && facing.y < 1e-6;
    const glm::ivec3 order = !isLevel              ? glm::ivec3(0, 2, 1)
                             : facing.x > facing.z ? glm::ivec3(2, 1, 0)
                                                   : glm::ivec3(0, 1, 2);
    const dmat3 world(1);
    const dmat3 toGrid = transpose(dmat3(world[order.x], world[order.y], world[order.z]));

    // Cells step in tens with the zoom, and the finest fade as they shrink.
    const double distance = std::max(length(camera.target - camera.position), std::abs((toGrid * camera.position).z));
    const double level = std::log10(distance * std::tan(glm::radians(camera.fov / 2)) / 4);
    const double cell = std::pow(10, std::floor(level));
    const dvec2 origin = 100.0 * round(dvec2(toGrid * camera.target) / (100 * cell));
    const std::array<vec3, 3> axisColors{{{0.9F, 0.35F, 0.35F}, {0.45F, 0.8F, 0.4F}, {0.35F, 0.55F, 0.95F}}};

    target.ensure(surfaces.pictureSize(), rgbaBytes);
    Program& program = programs.use({"screen.vert", "backdrop.frag"});
    surfaces.bindTo(program);
    program.setTransform("cameraToGrid",
                         translate(dmat4(1), dvec3(-origin, 0)) * dmat4(toGrid / cell) * inverse(projection.view()));
    program.set("worldOrigin", vec2(-origin));
    program.set("axisColors[0]", axisColors[order.x]);
    program.set("axisColors[1]", axisColors[order.y]);
    program.set("fineStrength", 1 - glm::fract(level));
    program.set("fadeDistance", 8 * distance);
    drawInto({&target});
    cover();
}

} // namespace lampwright
