#include "render/trace/traced_picture.h"

#include "render/lights/background.h"
#include "render/rays/parallel.h"
#include "render/scene/color.h"
#include "render/scene/surfaces.h"
#include "render/trace/haze/traced_haze.h"
#include "render/trace/walk.h"

#include <atomic>

namespace lampwright {

namespace {

LightSet lightsInView(const Scene& scene, const Projection& projection)
{
    const std::shared_ptr<const RayScene> rays = RayScene::of(surfacesOf(scene));
    return {rays, shiningEmitters(scene.lights), pointsInView(*rays, projection)};
}

} // namespace

struct TracedPicture::Setting {
    LightSet lights;
    Projection projection;
    bool lux;
    int bounces;
    vec3 ambient;
    Background background;
    TracedHaze haze;

    Segment rayThrough(const dvec2& pixel) const { return lights.rays->segmentOf(projection.sightThrough(pixel)); }
};

/// A square of pixels, whose rays are traced together.
class TracedPicture::Tile {
public:
    static constexpr int side = 16;

    Tile(const Setting& setting, Film& film, const ivec2& corner);

    void addSample(unsigned index);

private:
    /// What lies at a pixel's centre.
    struct Centre {
        ivec2 pixel;
        size_t index; ///< In the film.
        unsigned part = Hit::none;
    };

    void addHaze(unsigned index);
    Hit luxSurface(const Segment& ray, const Hit& first) const;
    SurfacePoint shadedPoint(const Centre& centre, const Segment& ray, const Hit& hit, bool isPolished) const;
    void addLit(unsigned slot, const Segment& ray, Hit hit, Sampler sampler);
    template <typename Start>
    void addLight(unsigned slot, const Start& start, const Sampler& sampler, const vec3& throughput);

    const Setting& m_setting;
    const RayScene& m_rays;
    Film& m_film;
    std::vector<Centre> m_centres;
    std::vector<Segment> m_cameraRays;
    std::vector<Hit> m_hits;
    std::array<dvec3, side * side * Film::LayerCount> m_sums{};
    Walk m_walk;
};

TracedPicture::Tile::Tile(const Setting& setting, Film& film, const ivec2& corner)
    : m_setting(setting),
      m_rays(*setting.lights.rays),
      m_film(film),
      m_walk(setting.lights, setting.bounces, Walk::Sums::Mixed, m_sums)
{
    // Each packet of rays is a square of 4 × 4 pixels.
    for (int i = 0; i < side * side; ++i) {
        const ivec2 pixel = corner + ivec2(i % 4 + i / 16 % 4 * 4, i / 4 % 4 + i / 64 * 4);
        if (all(lessThan(pixel, film.size))) {
            m_centres.push_back({pixel, static_cast<size_t>(pixel.y) * film.size.x + pixel.x});
            m_cameraRays.push_back(setting.rayThrough(dvec2(pixel) + 0.5));
        }
    }
    m_hits.resize(m_centres.size());
    m_rays.intersect(m_cameraRays, Sight::CameraOpaque, m_hits);
    for (size_t i = 0; i < m_hits.size(); ++i) {
        const Hit hit = m_hits[i] ? m_hits[i] : m_rays.intersect(m_cameraRays[i], Sight::Camera);
        if (!hit)
            continue;
        const SurfacePoint surface = m_rays.surfaceAt(hit, m_cameraRays[i].direction);
        const double depth = setting.projection.depthOf(dvec3(surface.position) + m_rays.origin());
        m_centres[i].part = hit.part;
        film.guides[m_centres[i].index] = {surface.position, surface.normal,
                                           static_cast<float>(setting.projection.pixelSize(depth))};
    }
}

void TracedPicture::Tile::addSample(unsigned index)
{
    const auto samplerOf = [&](size_t slot) {
        return Sampler{mixSeeds(static_cast<std::uint32_t>(m_centres[slot].index), 0), index};
    };
    for (size_t slot = 0; slot < m_centres.size(); ++slot)
        m_cameraRays[slot] = m_setting.rayThrough(dvec2(m_centres[slot].pixel) + dvec2(samplerOf(slot).pair(0)));
    m_rays.intersect(m_cameraRays, Sight::Camera, m_hits);

    m_sums.fill(dvec3(0));
    for (unsigned slot = 0; slot < m_centres.size(); ++slot) {
        const Segment& ray = m_cameraRays[slot];
        if (!m_setting.lux) {
            addLit(slot, ray, m_hits[slot], samplerOf(slot));
        } else if (const Hit hit = luxSurface(ray, m_hits[slot])) {
            m_film.pixels[m_centres[slot].index].albedo += 1;
            addLight(slot, Sensor{shadedPoint(m_centres[slot], ray, hit, false)}, samplerOf(slot), vec3(1));
        }
    }
    m_walk.finish();
    if (m_setting.haze.isShown())
        addHaze(index);

    for (size_t slot = 0; slot < m_centres.size(); ++slot) {
        Film::Pixel& pixel = m_film.pixels[m_centres[slot].index];
        for (int layer = 0; layer < Film::LayerCount; ++layer) {
            const vec3 light(m_sums[slot * Film::LayerCount + layer]);
            pixel.light[layer] += light;
            pixel.squares[layer] += luminance(light) * luminance(light);
        }
    }
}

void TracedPicture::Tile::addHaze(unsigned index)
{
    std::vector<TracedHaze::Glance> looks;
    looks.reserve(m_centres.size());
    for (const Centre& centre : m_centres) {
        const Sampler sampler{mixSeeds(static_cast<std::uint32_t>(centre.index), 0), index};
        looks.push_back({m_setting.projection.sightThrough(dvec2(centre.pixel) + dvec2(sampler.pair(0))), sampler});
    }
    m_setting.haze.trace(m_setting.lights, looks, [&](size_t slot, size_t /*member*/, const vec3& light) {
        m_film.pixels[m_centres[slot].index].background += light;
    });
}

/// The solid surface behind any glass, unless the glass hides more than half of it.
Hit TracedPicture::Tile::luxSurface(const Segment& ray, const Hit& first) const
{
    vec3 passed(1);
    Passage passage(m_rays, ray.direction);
    Hit hit = first;
    while (hit && m_rays.parts()[hit.part].material->isTranslucent()) {
        passed *= passage.cross(hit).passing;
        if (luminance(passed) < 0.5F)
            return first;
        hit = m_rays.intersect(ray.beyond(hit.distance), Sight::Camera);
    }
    return hit;
}

/// A sample that meets the same surface as the pixel's centre is lit as the centre is, so that a pixel can be read like
/// a meter. Its rays and textures stay its own, which smooths the edges of objects and shadows. So does a polished
/// surface's normal, since what it mirrors has edges too.
SurfacePoint TracedPicture::Tile::shadedPoint(const Centre& centre, const Segment& ray, const Hit& hit,
                                              bool isPolished) const
{
    SurfacePoint surface = m_rays.surfaceAt(hit, ray.direction);
    const Film::Guide& guide = m_film.guides[centre.index];
    if (hit.part == centre.part && dot(surface.normal, guide.normal) > 0.97F &&
        std::abs(dot(surface.position - guide.position, guide.normal)) < guide.pixelSize / 2) {
        surface.position = guide.position;
        if (!isPolished)
            surface.normal = guide.normal;
    }
    surface.normal = mappedNormal(m_rays, hit, surface);
    return surface;
}

void TracedPicture::Tile::addLit(unsigned slot, const Segment& ray, Hit hit, Sampler sampler)
{
    Film::Pixel& pixel = m_film.pixels[m_centres[slot].index];
    Passage passage(m_rays, ray.direction);
    vec3 passed(1);
    for (; hit; sampler = sampler.branch(0)) {
        const Part& part = m_rays.parts()[hit.part];
        const Coverage coverage = passage.cross(hit);
        const bool isPolished = coverage.finish.specular + coverage.finish.metallic > 0 &&
                                glsl::alphaOf(coverage.finish.roughness) < polishedAlpha;
        const SurfacePoint surface = shadedPoint(m_centres[slot], ray, hit, isPolished);
        const float cosine = std::min(std::abs(dot(surface.normal, ray.direction)), 1.0F);
        const glsl::Finish finish = coverage.opacity() < 1
                                        ? glsl::seenFinish(coverage.finish, coverage.alpha, coverage.glass, cosine)
                                        : coverage.finish;
        Shade shade = shadeAt(part, hit);
        shade.color *= coverage.opacity();
        addLight(slot, Vertex(surface, -ray.direction, {.finish = finish, .alpha = 1}, shade), sampler, passed);

        vec3 glow = coverage.alpha * vec3(part.material->emissive);
        if (glow != vec3(0))
            glow *= vec3(texelAt(part.material->emissiveTexture, *part.mesh, hit, Encoding::Srgb));
        m_sums[slot * Film::LayerCount + Film::Direct] += passed * (glow + finish.color * m_setting.ambient / glsl::PI);
        pixel.albedo += passed * (finish.color + coverage.mirrored);
        pixel.normal += luminance(passed) * (1 - luminance(coverage.passing)) * surface.normal;
        if (isPolished) {
            pixel.polish += luminance(passed);
            pixel.mirror += luminance(passed) * finish.metallic;
        }

        passed *= coverage.passing;
        hit = passed == vec3(0) ? Hit() : m_rays.intersect(ray.beyond(hit.distance), Sight::Camera);
    }
    if (passed != vec3(0))
        pixel.background += passed * m_setting.background.luminanceFrom(ray.direction);
}

template <typename Start>
void TracedPicture::Tile::addLight(unsigned slot, const Start& start, const Sampler& sampler, const vec3& throughput)
{
    m_walk.addDirect(start, sampler.branch(1), {slot * Film::LayerCount + Film::Direct, throughput});
    m_walk.addBounced(start, sampler.branch(2), {slot * Film::LayerCount + Film::Bounced, throughput});
}

TracedPicture::TracedPicture(const Scene& scene, const ivec2& size, View view, std::optional<int> bounces)
    : m_setting(new Setting{.lights = lightsInView(scene, {scene.camera, size}),
                            .projection = {scene.camera, size},
                            .lux = view == View::Lux,
                            .bounces = bounces.value_or(allBounces),
                            .ambient = scene.ambient.color * scene.ambient.illuminance,
                            .background = {scene.lights, true},
                            .haze = {scene, view}})
{
    const size_t count = static_cast<size_t>(size.x) * size.y;
    m_film = {.size = size, .pixels = std::vector<Film::Pixel>(count), .guides = std::vector<Film::Guide>(count)};
    m_fixtures.update(scene, size, view);
}

TracedPicture::~TracedPicture() = default;

void TracedPicture::refine(int samples, const Progress& progress)
{
    const ivec2 tiles = (m_film.size + Tile::side - 1) / Tile::side;
    const double work = static_cast<double>(tiles.x) * tiles.y * samples;
    std::atomic<std::int64_t> done = 0;
    try {
        m_fixtures.trace(*m_setting->lights.rays, progress.stop);
        tbb::parallel_for(0, tiles.x * tiles.y, [&](int index) {
            Tile tile(*m_setting, m_film, Tile::side * ivec2(index % tiles.x, index / tiles.x));
            for (int sample = 0; sample < samples; ++sample) {
                tile.addSample(m_film.samples + sample);
                progress.report(static_cast<double>(++done) / work);
            }
        });
    } catch (const Cancelled&) {
        std::ranges::fill(m_film.pixels, Film::Pixel());
        m_film.samples = 0;
        throw;
    }
    m_film.samples += samples;
}

} // namespace lampwright
