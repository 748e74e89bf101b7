#pragma once

#include "render/trace/eye_walk.h"
#include "render/trace/lens_filter.h"
#include "render/trace/picture_setting.h"
#include "render/trace/refraction.h"

namespace lampwright {

/// A square of pixels, whose rays are traced together.
class TracedPicture::Tile {
public:
    static constexpr int side = tracedTileSide;

    /// Leaves out the pixels that get no paths.
    Tile(const Setting& setting, Film& film, const PathCounts& paths, const ivec2& corner, Purpose purpose);

    void addSample(unsigned index);
    /// After the last sample.
    void settleGuides();

private:
    /// What lies at a pixel's centre.
    struct Centre {
        ivec2 pixel;
        size_t index; ///< In the film.
        std::uint32_t seed;
        unsigned paths;            ///< For each sample.
        unsigned part = Hit::none; ///< Only where it is seen sharp and unbent.
        BlurredGuide blurred;
    };

    /// One ray from the camera.
    struct Glance {
        unsigned slot;
        Sampler sampler;
    };

    void addHaze();

    Hit luxSurface(const Segment& ray, const Hit& first) const;
    SurfacePoint shadedPoint(const Centre& centre, const Segment& ray, const Hit& hit, bool isPolished) const;
    void noteBlur(unsigned slot, const Segment& ray, const Hit& first);
    void addLit(unsigned slot, const Segment& ray, Hit hit, Sampler sampler, Gaze gaze = {});
    void addSurface(unsigned slot, const Onward& sight, const Coverage& coverage, const Sampler& sampler);
    bool addBodies(unsigned slot, const Segment& ray, const Gaze& gaze, const Sampler& sampler);
    void addSkies(unsigned slot, const vec3& direction, const Gaze& gaze);
    void addSeen(unsigned slot, unsigned layer, const vec3& value, const Gaze& gaze);

    const Setting& m_setting;
    const RayScene& m_rays;
    Film& m_film;
    std::vector<Centre> m_centres;
    std::vector<EyeWalk::Pixel> m_samples;
    std::vector<Glance> m_glances;
    std::vector<Segment> m_cameraRays;
    std::vector<Hit> m_hits;
    std::vector<LightBodies::Glow> m_glows;
    std::vector<dvec3> m_sums;
    EyeWalk m_walk;
};

} // namespace lampwright
