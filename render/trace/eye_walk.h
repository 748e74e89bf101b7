#pragma once

#include "render/trace/film.h"
#include "render/trace/walk.h"

namespace lampwright {

/// Follows the camera's rays from polish to polish, and leaves all broadly scattered light to a Walk.
///
/// A highlight is small and bright, so it takes many rays to find one. What else those rays meet is far more alike, and
/// far dearer to light. So of the broad surfaces that a pixel's rays meet, a few are drawn by lot and stand for all.
class EyeWalk {
public:
    struct Options {
        int bounces = allBounces;
        unsigned bouncePaths = 1; ///< From a surface that a pixel's only ray meets.
        /// As Walk::favourTheEye(). Polish that is seen in duller polish is also blurred a little, less with each
        /// sample.
        bool favoursEye = false;
        /// Film::Bounced then gets the highlights that are seen in a mirror, and nothing else.
        bool isTrial = false;
    };

    /// One sample of one pixel.
    struct Pixel {
        Sampler sampler;
        unsigned paths = 1;
    };

    /// A ray's way from the camera to a surface.
    struct Route {
        unsigned pixel = 0;
        Sampler sampler; ///< Its first two dimensions are the camera's.
        vec3 throughput{1};
        Film::Layer layer = Film::Direct; ///< For the surface's direct light.
        int bounce = 0;
    };

    /// A pixel's light is added to `sums` at slotOf().
    EyeWalk(const LightSet& lights, const Options& options, std::span<dvec3> sums);

    static unsigned slotOf(unsigned pixel, int layer) { return pixel * Film::LayerCount + layer; }

    /// They must last until finish().
    void start(std::span<const Pixel> pixels);
    void add(const Sensor& sensor, const Route& route);
    void add(const Vertex& vertex, const Route& route);
    /// Traces all that was added; only then are the sums complete.
    void finish();

private:
    /// A route, and the bundle of like rays that it stands for.
    struct Reflection {
        Route route;
        Roulette roulette;
        float width = 0;  ///< In metres.
        float spread = 0; ///< In radians.
    };

    /// A broad surface that may come to be lit.
    struct Candidate {
        Route route;
        float weight;
        /// Where it is a plain surface, which is shaded only if it is drawn. Any other is in `m_vertices`.
        Hit hit;
        vec3 direction{0};
    };

    /// The candidates of one slot lie end to end, each as long as its weight. Evenly spaced marks draw from them.
    struct Lot {
        float length = 0;
        float spacing = 0;
        float toMark = 0;
        Sampler sampler;
    };

    void mirror(const Vertex& vertex, const Reflection& reflection);
    void followReflections();
    void arrive(Reflection& reflection, const Segment& ray, const Hit& hit);
    void blur(Vertex& vertex, const Hit& hit, Reflection& reflection) const;
    void offer(const Vertex& vertex, Route route);
    void offer(const Candidate& candidate);
    void placeMarks(unsigned pixel, int layer);
    void lightCandidates();
    template <typename Point>
    void light(const Point& point, const Route& route, unsigned bouncePaths);

    const RayScene& m_rays;
    Options m_options;
    Walk m_walk;
    std::span<const Pixel> m_pixels;

    std::vector<Reflection> m_reflections, m_arriving;
    std::vector<Segment> m_reflectedRays, m_arrivingRays;
    std::vector<Hit> m_hits;
    std::vector<Candidate> m_candidates;
    std::vector<Vertex> m_vertices;
    std::vector<Lot> m_lots;
    std::vector<float> m_weights; ///< For each pixel, of all the broad surfaces that it has met.
};

} // namespace lampwright
