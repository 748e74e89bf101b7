#pragma once

#include "render/scene/error.h"
#include "render/scene/final_picture.h"
#include "render/scene/scene.h"
#include "render/trace/cut_out.h"
#include "render/trace/film.h"
#include "render/trace/light_layers.h"
#include "render/trace/path_counts.h"
#include "render/trace/seen_fixtures.h"

namespace lampwright {

/// A path-traced picture that gets better as samples are added. Its pixels depend only on the scene, the size, the view
/// and the number of samples.
class TracedPicture {
public:
    /// `bounces` of 0 is direct light; absent, there is no limit. Throws Error.
    TracedPicture(const Scene& scene, const ivec2& size, View view, std::optional<int> bounces = {},
                  const PictureExtras& extras = {});
    ~TracedPicture();

    /// Adds that many samples to each pixel. Throws Cancelled within milliseconds of a stop; the picture then starts
    /// again from no samples.
    void refine(int samples, const Progress& progress = {});

    int samples() const { return m_film.samples; }
    /// Unfiltered, for files and readings.
    Picture picture() const { return withFixtures(withBackground(developed(m_film), m_film)); }
    /// Without the visible lights, which fixtures() has.
    const Film& film() const { return m_film; }
    const SeenFixtures& fixtures() const { return m_fixtures; }
    /// For the eye.
    Picture smoothed() const;
    Picture withFixtures(Picture bare) const;
    /// Then fixtures() are not traced, and only withFixtures() shows them.
    bool hasLens() const;

    /// Of the lit view, where the background is clear. `forTheEye` goes with smoothed().
    Matte matte(bool forTheEye) const;
    /// Those of picture(), where they were asked for. They take over the film's memory.
    std::vector<PictureLayer> layers() &&;

private:
    struct Setting;
    class Tile;
    /// Each has random numbers of its own.
    enum class Purpose { Picture, Trial };

    PathCounts pathsNeeded(const Progress& progress) const;
    void expose(Film& film, const PathCounts& paths, Purpose purpose, int samples, const Progress& progress) const;

    LightLayers m_layers;
    std::unique_ptr<const Setting> m_setting;
    Film m_film;
    PathCounts m_paths;
    SeenFixtures m_fixtures;
    std::optional<std::vector<FixtureSpot>> m_spots;
};

} // namespace lampwright
