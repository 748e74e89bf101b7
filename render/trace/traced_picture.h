#pragma once

#include "render/scene/error.h"
#include "render/scene/scene.h"
#include "render/trace/film.h"
#include "render/trace/seen_fixtures.h"

namespace lampwright {

/// A path-traced picture that gets better as samples are added. Its pixels depend only on the scene, the size, the view
/// and the number of samples.
class TracedPicture {
public:
    /// `bounces` of 0 is direct light; absent, there is no limit.
    TracedPicture(const Scene& scene, const ivec2& size, View view, std::optional<int> bounces = {});
    ~TracedPicture();

    /// Adds that many samples to each pixel. Throws Cancelled within milliseconds of a stop; the picture then starts
    /// again from no samples.
    void refine(int samples, const Progress& progress = {});

    int samples() const { return m_film.samples; }
    /// Unbiased, for files and readings.
    Picture picture() const { return m_fixtures.over(withBackground(developed(m_film), m_film)); }
    /// Without the visible lights, which fixtures() has.
    const Film& film() const { return m_film; }
    const SeenFixtures& fixtures() const { return m_fixtures; }
    /// For the eye.
    Picture smoothed() const { return m_fixtures.over(withBackground(denoised(m_film), m_film)); }

private:
    struct Setting;
    class Tile;

    std::unique_ptr<const Setting> m_setting;
    Film m_film;
    SeenFixtures m_fixtures;
};

} // namespace lampwright
