#pragma once

#include "render/raster/surfaces.h"
#include "render/trace/seen_fixtures.h"

namespace lampwright {

/// Lays the visible lights over a finished picture. It touches only the pixels near them.
class FixturePass {
public:
    FixturePass(Programs& programs, const Surfaces& surfaces) : m_programs(programs), m_surfaces(surfaces) {}

    SeenFixtures& seen() { return m_seen; }

    /// Linear without a `display`. `luminances` samples the picture, and is called only where a fixture is in view.
    void drawOver(const GlTexture& target, const Display* display, int stride,
                  const std::function<std::vector<float>()>& luminances);

private:
    void upload(const SeenFixtures::Block& block);

    Programs& m_programs;
    const Surfaces& m_surfaces;
    SeenFixtures m_seen;
    GlTexture m_glows;
    GlTexture m_covers;
};

} // namespace lampwright
