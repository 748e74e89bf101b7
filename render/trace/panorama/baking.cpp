#include "render/trace/panorama/baking.h"

#include "render/rays/mounting.h"
#include "render/rays/parallel.h"
#include "render/scene/surfaces.h"
#include "render/trace/light_set.h"
#include "render/trace/panorama/painted_light.h"
#include "render/trace/traced_picture.h"

namespace lampwright {
namespace {

/// Six traced pictures of 90° each, which see all round a point.
class CubeViews {
public:
    CubeViews(Scene scene, const PanoramaOptions& options, const Progress& progress)
        : m_side(std::max({options.size.x / 4, options.size.y / 2, 32}))
    {
        scene.haze = {};
        for (Light& light : scene.lights) {
            light.visible = false;
            light.isBackground = true;
        }
        for (int face = 0; face < 6; ++face) {
            dvec3 ahead(0);
            ahead[face / 2] = face % 2 == 0 ? 1 : -1;
            scene.camera = {.position = options.position,
                            .target = options.position + ahead,
                            .up = face / 2 == 1 ? dvec3(0, 0, 1) : dvec3(0, 1, 0),
                            .fov = 90};
            m_aims[face] = Projection(scene.camera, dvec2(m_side)).aim;
            TracedPicture traced(scene, ivec2(m_side), View::Lit, options.bounces);
            traced.refine(options.samples, progress.stage(face / 6.0, (face + 1) / 6.0));
            // With the skies' domes, but not their suns, which are painted as all other lights are.
            m_faces[face] = withBackground(developed(traced.film()), traced.film());
        }
    }

    int side() const { return m_side; }

    vec3 luminanceFrom(const dvec3& direction) const
    {
        const dvec3 size = abs(direction);
        const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
        const int face = 2 * axis + (direction[axis] < 0 ? 1 : 0);
        const dvec2 place(dot(direction, m_aims[face].across), -dot(direction, m_aims[face].up));
        const ivec2 pixel = clamp(ivec2((place / size[axis] + 1.0) * (m_side / 2.0)), 0, m_side - 1);
        return m_faces[face].at(pixel.x, pixel.y);
    }

private:
    int m_side;
    std::array<Aim, 6> m_aims;
    std::array<Picture, 6> m_faces;
};

Picture unwrapped(const CubeViews& views, const ivec2& size)
{
    Picture picture{size, std::vector<vec3>(static_cast<size_t>(size.x) * size.y)};
    const ivec2 taps = max(12 * views.side() / ivec2(size.x, 2 * size.y), 3);
    tbb::parallel_for(0, size.y, [&](int y) {
        for (int x = 0; x < size.x; ++x) {
            vec3& pixel = picture.pixels[static_cast<size_t>(y) * size.x + x];
            for (int tap = 0; tap < taps.x * taps.y; ++tap) {
                const vec2 within = (vec2(ivec2(tap % taps.x, tap / taps.x)) + 0.5F) / vec2(taps);
                pixel += views.luminanceFrom(panoramaDirectionAt((vec2(x, y) + within) / vec2(size)));
            }
            pixel /= static_cast<float>(taps.x * taps.y);
        }
    });
    return picture;
}

} // namespace

Picture bakedPanorama(const Scene& scene, const PanoramaOptions& options, const Progress& progress)
{
    constexpr double tracedPart = 0.9;
    Picture picture = unwrapped(CubeViews(scene, options, progress.stage(0, tracedPart)), options.size);
    const std::shared_ptr<const RayScene> rays = RayScene::of(surfacesOf(scene));
    const std::vector<WeightedEmitter> lights = shiningEmitters(scene.lights);
    for (size_t i = 0; i < lights.size(); ++i) {
        progress.stage(tracedPart, 1).report(static_cast<double>(i) / static_cast<double>(lights.size()));
        if (!lights[i].emitter.sky())
            paintLight(picture, mounted(lights[i].emitter, *rays), lights[i].weight, *rays, options.position,
                       progress.stop);
    }
    return picture;
}

} // namespace lampwright
