#include "render/trace/picture_tile.h"

#include "render/scene/color.h"

namespace lampwright {

TracedPicture::Tile::Tile(const Setting& setting, Film& film, const PathCounts& paths, const ivec2& corner,
                          Purpose purpose)
    : m_setting(setting),
      m_rays(*setting.lights.rays),
      m_film(film),
      m_sums(size_t{slotsOfLayer} * setting.layers.count()),
      m_walk(setting.lights, {setting.bounces, setting.bouncePaths, setting.isLit, purpose == Purpose::Trial}, m_sums)
{
    // Each packet of rays is a square of 4 × 4 pixels.
    for (int i = 0; i < side * side; ++i) {
        const ivec2 pixel = corner + ivec2(i % 4 + i / 16 % 4 * 4, i / 4 % 4 + i / 64 * 4);
        const size_t index = static_cast<size_t>(pixel.y) * film.size.x + pixel.x;
        if (all(lessThan(pixel, film.size)) && paths[index] > 0) {
            const std::uint32_t seed = mixSeeds(static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(purpose));
            m_centres.push_back({pixel, index, seed, paths[index]});
            m_cameraRays.push_back(setting.rayThrough(dvec2(pixel) + 0.5));
        }
    }
    m_hits.resize(m_centres.size());
    m_rays.intersect(m_cameraRays, Sight::Camera, m_hits);
    for (size_t i = 0; i < m_hits.size(); ++i) {
        Hit hit = m_hits[i];
        if (!hit)
            continue;
        std::optional<Onward> bent;
        if (m_rays.parts()[hit.part].material->isTranslucent()) {
            bent = setting.hasGlass ? mainStretchOf(m_rays, m_cameraRays[i]) : std::nullopt;
            if (const Hit behind = bent ? bent->hit : m_rays.intersect(m_cameraRays[i], Sight::CameraOpaque))
                hit = behind;
        }
        const SurfacePoint surface = m_rays.surfaceAt(hit, (bent ? bent->ray : m_cameraRays[i]).direction);
        const double depth = std::abs(setting.depthOf(surface.position));
        if (!bent && setting.lens.blurAt(depth) < 0.5)
            m_centres[i].part = hit.part;
        film.guides[m_centres[i].index] = {surface.position, surface.normal,
                                           static_cast<float>(setting.projection.pixelSize(depth))};
    }
}

void TracedPicture::Tile::addSample(unsigned index)
{
    m_samples.clear();
    m_glances.clear();
    m_cameraRays.clear();
    for (unsigned slot = 0; slot < m_centres.size(); ++slot) {
        const Centre& centre = m_centres[slot];
        m_samples.push_back({{centre.seed, index}, centre.paths});
        for (unsigned path = 0; path < centre.paths; ++path) {
            // In this order, evenly spaced paths are evenly spread.
            const auto place = static_cast<unsigned>(std::uint64_t{glm::bitfieldReverse(path)} * centre.paths >> 32);
            const Sampler sampler{centre.seed, index * centre.paths + place};
            m_glances.push_back({slot, sampler});
            m_cameraRays.push_back(m_rays.segmentOf(m_setting.sightIn(centre.pixel, sampler)));
        }
    }
    m_hits.resize(m_cameraRays.size());
    m_rays.intersect(m_cameraRays, Sight::Camera, m_hits);

    std::ranges::fill(m_sums, dvec3(0));
    m_walk.start(m_samples);
    for (size_t i = 0; i < m_glances.size(); ++i) {
        const auto& [slot, sampler] = m_glances[i];
        const Segment& ray = m_cameraRays[i];
        const float part = 1 / static_cast<float>(m_centres[slot].paths);
        m_film.pixels[m_centres[slot].index].empty += m_hits[i] ? 0 : part;
        if (m_setting.lens.isOpen())
            noteBlur(slot, ray, m_hits[i]);
        if (!m_setting.lux) {
            addLit(slot, ray, m_hits[i], sampler, {.passed = vec3(part)});
        } else if (const Hit hit = luxSurface(ray, m_hits[i])) {
            m_film.pixels[m_centres[slot].index].albedo += 1;
            m_walk.add(Sensor{shadedPoint(m_centres[slot], ray, hit, false)}, {slot, sampler});
        }
    }
    m_walk.finish();
    if (m_setting.haze.isShown())
        addHaze();

    for (unsigned slot = 0; slot < m_centres.size(); ++slot) {
        Film::Pixel& pixel = m_film.pixels[m_centres[slot].index];
        for (int layer = 0; layer < Film::LayerCount; ++layer) {
            vec3 light(0);
            for (size_t share = 0; share < m_setting.layers.count(); ++share) {
                const vec3 part(m_sums[share * slotsOfLayer + EyeWalk::slotOf(slot, layer)]);
                light += part;
                if (!m_film.shares.empty())
                    m_film.shares[share][m_centres[slot].index] += part;
            }
            pixel.light[layer] += light;
            pixel.squares[layer] += luminance(light) * luminance(light);
        }
    }
}

void TracedPicture::Tile::addHaze()
{
    std::vector<TracedHaze::Glance> looks;
    looks.reserve(m_glances.size());
    for (const auto& [slot, sampler] : m_glances)
        looks.push_back({m_setting.sightIn(m_centres[slot].pixel, sampler), sampler});
    m_setting.haze.trace(m_setting.lights, looks, [&](size_t look, size_t member, const vec3& light) {
        const unsigned slot = m_glances[look].slot;
        addSeen(slot, m_setting.lights.members[member].slotOffset / slotsOfLayer,
                light / static_cast<float>(m_centres[slot].paths), {});
    });
}

/// Glass and what is behind it may each be the subject, so the sharper one counts.
void TracedPicture::Tile::noteBlur(unsigned slot, const Segment& ray, const Hit& first)
{
    const Hit behind = luxSurface(ray, first);
    const auto depthAt = [&](const Hit& hit) {
        return hit ? m_setting.depthOf(ray.origin + hit.distance * ray.direction) : infinity;
    };
    std::optional<Film::Guide> guide;
    if (const Hit& hit = behind ? behind : first) {
        const SurfacePoint surface = m_rays.surfaceAt(hit, ray.direction);
        guide = {surface.position, surface.normal, static_cast<float>(m_setting.projection.pixelSize(depthAt(hit)))};
    }
    const double blur = std::min(m_setting.lens.blurAt(depthAt(first)), m_setting.lens.blurAt(depthAt(behind)));
    m_centres[slot].blurred.add(m_film.pixels[m_centres[slot].index], blur, guide);
}

void TracedPicture::Tile::settleGuides()
{
    for (const Centre& centre : m_centres)
        m_film.guides[centre.index] = centre.blurred.settled(m_film.pixels[centre.index], m_film.guides[centre.index]);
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

void TracedPicture::Tile::addLit(unsigned slot, const Segment& ray, Hit hit, Sampler sampler, Gaze gaze)
{
    Passage passage(m_rays, ray.direction);
    vec3& passed = gaze.passed;
    for (float start = ray.start;; sampler = sampler.branch(0)) {
        if (gaze.faces > 0 &&
            addBodies(slot, {ray.origin, ray.direction, hit ? hit.distance : ray.length, start}, gaze, sampler))
            return;
        if (!hit)
            break;
        const Onward sight{ray, hit, gaze};
        const bool isBending = m_setting.hasGlass && bendsSight(m_rays, hit);
        if (isBending && gaze.isInside()) {
            for (unsigned purpose = 4; const std::optional<Onward>& way : leaving(m_rays, sight, sampler.branch(3))) {
                if (way)
                    addLit(slot, way->ray, way->hit, sampler.branch(purpose), way->gaze);
                ++purpose;
            }
            return;
        }
        const Coverage coverage = passage.cross(hit);
        addSurface(slot, sight, coverage, sampler);
        if (isBending) {
            const std::optional<Onward> way = entering(m_rays, sight, coverage, sampler.branch(3));
            if (!way)
                return;
            // What frosted glass shows is smoothed as if the glass gave it off.
            if (way->gaze.isNoisy && !gaze.isNoisy)
                m_film.pixels[m_centres[slot].index].albedo += passed * coverage.passing;
            return addLit(slot, way->ray, way->hit, sampler.branch(4), way->gaze);
        }

        passed *= coverage.passing;
        if (passed == vec3(0))
            return;
        start = hit.distance;
        hit = m_rays.intersect(ray.beyond(hit.distance), Sight::Camera);
    }
    addSkies(slot, ray.direction, gaze);
}

void TracedPicture::Tile::addSurface(unsigned slot, const Onward& sight, const Coverage& coverage,
                                     const Sampler& sampler)
{
    const auto& [ray, hit, gaze] = sight;
    const vec3& passed = gaze.passed;
    const Part& part = m_rays.parts()[hit.part];
    const bool isPolished = coverage.finish.specular + coverage.finish.metallic > 0 &&
                            glsl::alphaOf(coverage.finish.roughness) < polishedAlpha;
    const SurfacePoint surface = shadedPoint(m_centres[slot], ray, hit, isPolished);
    const float cosine = std::min(std::abs(dot(surface.normal, ray.direction)), 1.0F);
    glsl::Finish finish = coverage.opacity() < 1
                              ? glsl::seenFinish(coverage.finish, coverage.alpha, coverage.glass, cosine)
                              : coverage.finish;
    // A pane reflects for both its faces, but the ray goes on to meet a solid's second one.
    if (coverage.glass > 0 && bendsSight(m_rays, hit))
        finish.specular = coverage.alpha * coverage.finish.specular;
    Shade shade = shadeAt(part, hit);
    shade.color *= coverage.opacity();
    const Film::Layer direct = gaze.isNoisy ? Film::Bounced : Film::Direct;
    m_walk.add(Vertex(surface, -ray.direction, {.finish = finish, .alpha = 1}, shade), {slot, sampler, passed, direct});

    vec3 glow = coverage.alpha * vec3(part.material->emissive);
    if (glow != vec3(0))
        glow *= vec3(texelAt(part.material->emissiveTexture, *part.mesh, hit, Encoding::Srgb));
    m_sums[EyeWalk::slotOf(slot, direct)] += passed * (glow + finish.color * m_setting.ambient / glsl::PI);
    if (gaze.isNoisy)
        return;
    Film::Pixel& pixel = m_film.pixels[m_centres[slot].index];
    pixel.albedo += passed * (finish.color + coverage.mirrored);
    pixel.normal += luminance(passed) * (1 - luminance(coverage.passing)) * surface.normal;
    // A bent image has edges that no guide knows of, as a mirrored one has.
    if (const bool isBent = gaze.isBent(ray.direction); isPolished || isBent) {
        pixel.polish += luminance(passed);
        pixel.mirror += luminance(passed) * (isBent ? 1 : finish.metallic);
    }
}

/// Returns whether a visible light ends the ray.
bool TracedPicture::Tile::addBodies(unsigned slot, const Segment& ray, const Gaze& gaze, const Sampler& sampler)
{
    constexpr double flush = 1e-3; // A face that is flush with its ceiling wins.
    const vec3 start = ray.origin + ray.start * ray.direction;
    const std::optional<LightBodies::Stop> stop =
        m_setting.bodies.look({dvec3(start) + m_rays.origin(), dvec3(ray.direction)}, ray.length - ray.start + flush,
                              gaze.blur(ray.direction), m_glows);
    for (const LightBodies::Glow& glow : m_glows)
        addSeen(slot, m_setting.layers.of(glow.light), gaze.passed * glow.luminance, gaze);
    if (stop && !stop->entry.glows) {
        const vec3 position = start + static_cast<float>(stop->entry.distance - flush) * ray.direction;
        const vec3 normal(stop->entry.normal);
        const glsl::Finish paint{vec3(static_cast<float>(0.8 * stop->tone)), 1, 0, 0};
        m_film.pixels[m_centres[slot].index].albedo += gaze.isNoisy ? vec3(0) : gaze.passed * paint.color;
        m_walk.add(
            Vertex({position, normal, normal, position, position}, -ray.direction, {.finish = paint, .alpha = 1}),
            {slot, sampler, gaze.passed});
    }
    return stop.has_value();
}

/// On a clear background, glass still shows the sky for its tint and wherever it turns the ray well aside.
void TracedPicture::Tile::addSkies(unsigned slot, const vec3& direction, const Gaze& gaze)
{
    const float direct = gaze.directness(direction);
    const float clear = direct * (gaze.passed == vec3(gaze.passed.g) ? gaze.passed.g : luminance(gaze.passed));
    m_film.pixels[m_centres[slot].index].clear += clear;
    for (const auto& [background, light, isShown] : m_setting.skies) {
        const vec3 seen = m_setting.isClear ? max(gaze.passed - clear, 0.0F) : gaze.passed * (isShown ? 1 : 1 - direct);
        if (seen != vec3(0))
            addSeen(slot, m_setting.layers.of(light), seen * background.luminanceFrom(direction), gaze);
    }
}

/// Light that reaches the camera from no surface, into one of the LightLayers.
void TracedPicture::Tile::addSeen(unsigned slot, unsigned layer, const vec3& value, const Gaze& gaze)
{
    if (!carriesLight(value))
        return;
    if (gaze.isNoisy) {
        m_sums[layer * slotsOfLayer + EyeWalk::slotOf(slot, Film::Bounced)] += value;
        return;
    }
    m_film.pixels[m_centres[slot].index].background += value;
    if (!m_film.shares.empty())
        m_film.shares[layer][m_centres[slot].index] += value;
}

} // namespace lampwright
