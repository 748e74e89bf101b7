#include "render/trace/traced_picture.h"

#include "render/rays/parallel.h"
#include "render/trace/picture_tile.h"

#include <atomic>

namespace lampwright {

TracedPicture::TracedPicture(const Scene& scene, const ivec2& size, View view, std::optional<int> bounces,
                             const PictureExtras& extras)
    : m_layers(extras.hasLayers ? LightLayers(scene.lights, size) : LightLayers())
{
    const Scene& seen = extras.isClear ? withoutBackground(scene) : scene;
    m_setting = std::make_unique<const Setting>(seen, size, view, bounces, m_layers, extras.isClear);

    const size_t count = static_cast<size_t>(size.x) * size.y;
    m_film = {.size = size, .pixels = std::vector<Film::Pixel>(count), .guides = std::vector<Film::Guide>(count)};
    if (extras.hasLayers)
        m_film.shares.assign(m_layers.count(), std::vector(count, vec3(0)));
    m_fixtures.update(seen, size, view);
    m_fixtures.stopAtSolidGlass();
}

TracedPicture::~TracedPicture() = default;

void TracedPicture::refine(int samples, const Progress& progress)
{
    try {
        if (!hasLens())
            m_fixtures.trace(*m_setting->lights.rays, progress.stop);
        if (!m_spots)
            m_spots = hasLens() ? m_fixtures.spotsThrough(m_setting->lens, *m_setting->lights.rays, progress.stop)
                                : m_fixtures.spots();
        if (m_paths.empty())
            m_paths = pathsNeeded({progress.stop});
        expose(m_film, m_paths, Purpose::Picture, samples, progress);
    } catch (const Cancelled&) {
        std::ranges::fill(m_film.pixels, Film::Pixel());
        for (std::vector<vec3>& share : m_film.shares)
            std::ranges::fill(share, vec3(0));
        m_film.samples = 0;
        throw;
    }
}

PathCounts TracedPicture::pathsNeeded(const Progress& progress) const
{
    const LightSet& lights = m_setting->lights;
    const size_t count = m_film.pixels.size();
    const PathCounts tried =
        m_setting->isLit ? trialPathsFor(*lights.rays, *lights.mirrors, m_setting->projection, progress) : PathCounts();
    if (tried.empty())
        return PathCounts(count, 1);
    Film trial{.size = m_film.size, .pixels = std::vector<Film::Pixel>(count), .guides = m_film.guides};
    expose(trial, tried, Purpose::Trial, 1, progress);
    return pathsAfterTrial(trial, tried);
}

void TracedPicture::expose(Film& film, const PathCounts& paths, Purpose purpose, int samples,
                           const Progress& progress) const
{
    const ivec2 tiles = (film.size + Tile::side - 1) / Tile::side;
    const double work = static_cast<double>(tiles.x) * tiles.y * samples;
    std::atomic<std::int64_t> done = 0;
    tbb::parallel_for(0, tiles.x * tiles.y, [&](int index) {
        Tile tile(*m_setting, film, paths, Tile::side * ivec2(index % tiles.x, index / tiles.x), purpose);
        for (int sample = 0; sample < samples; ++sample) {
            tile.addSample(film.samples + sample);
            progress.report(static_cast<double>(++done) / work);
        }
        tile.settleGuides();
    });
    film.samples += samples;
}

bool TracedPicture::hasLens() const
{
    return m_setting->lens.isOpen();
}

} // namespace lampwright
