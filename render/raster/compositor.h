#pragma once

#include "render/raster/fixture_pass.h"
#include "render/raster/haze_map.h"
#include "render/raster/sky_pass.h"
#include "render/raster/sums.h"
#include "render/raster/traced_maps.h"
#include "render/trace/cut_out.h"

namespace lampwright {

/// Turns sums of light over the cached surfaces into pictures.
class Compositor {
public:
    Compositor(Programs& programs, const Surfaces& surfaces, const TracedMaps& traced, const HazeMap& haze)
        : m_programs(programs), m_surfaces(surfaces), m_traced(traced), m_haze(haze)
    {
    }

    /// Compiles the programs for any number of sums.
    void warmUp(FrameRequest request);

    /// Drops what was made for the surfaces as they were.
    void restart(bool keepEdges);
    bool hasEdges() const { return bool(m_edgeCoverage); }
    /// See traceEdgeCoverage().
    void setEdges(GlTexture coverage) { m_edgeCoverage = std::move(coverage); }

    SeenFixtures& fixtures() { return m_fixtures.seen(); }

    Display meter(const SumTextures& sums, const FrameRequest& request);
    /// With a `stride`, these take only every so many pixels each way.
    GlTexture& shown(const SumTextures& sums, const FrameRequest& request, const Display& display, int stride = 1);
    QImage image(const SumTextures& sums, const FrameRequest& request, const Display& display, int stride = 1);
    Picture picture(const SumTextures& sums, const FrameRequest& request, int stride = 1);
    /// Once refined. Its edges are smoothed just as the picture's are.
    Matte matte();

private:
    /// Linear without a `display`.
    void compose(const GlTexture& target, const SumTextures& sums, const FrameRequest& request, const Display* display,
                 int stride = 1, bool withSkyAndHaze = true);
    /// Of a sample of the picture: without the visible lights and, if anything else is lit, without the sky and haze.
    std::vector<float> luminances(const SumTextures& sums, const FrameRequest& request);
    void smooth(GlTexture& picture, GlTexture& spare, const TexelFormat& format);

    Programs& m_programs;
    const Surfaces& m_surfaces;
    const TracedMaps& m_traced;
    const HazeMap& m_haze;
    FixturePass m_fixtures{m_programs, m_surfaces};
    SkyPass m_sky;
    GlTexture m_backdrop;
    bool m_isBackdropCurrent = false;
    GlTexture m_edgeCoverage;
    GlTexture m_image;
    GlTexture m_spareImage;
};

} // namespace lampwright
