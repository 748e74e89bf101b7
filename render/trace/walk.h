#pragma once

#include "render/trace/landing.h"
#include "render/trace/light_set.h"

namespace lampwright {

inline constexpr int allBounces = std::numeric_limits<int>::max();

/// Where photons serve a sensor: the part of the broad light from a surface that far away which they bring, and paths
/// therefore leave out. Within `reach` a single photon would count for too much.
inline float photonPart(float distanceSquared, float reach)
{
    return std::min(distanceSquared / (reach * reach), 1.0F);
}

/// The path tracer. It follows a batch of paths one bounce at a time, so that their rays go to Embree in packets.
///
/// Light reaches a path in three ways. Each vertex samples a light, and every sky. Some are joined to where a ray shot
/// from a light lands; both ways can find the same first bounce, so they are weighed against each other by their
/// densities. And some are joined to a light by way of a flat mirror, whose gloss the first way then leaves out.
///
/// Indoors, some paths branch off through the apertures, to find the bright reveals and the ground beyond.
///
/// A path starts at a Sensor, or at a Vertex without polish.
class Walk {
public:
    enum class Sums {
        Mixed,    ///< Each slot holds all lights, at their weights.
        PerLight, ///< A slot is the first of one for each light, at weight 1.
    };

    /// Where a path's light is added, and with what factor.
    struct Destination {
        unsigned slot = 0;
        vec3 throughput{1};

        Destination operator*(const vec3& factor) const { return {slot, throughput * factor}; }
    };

    /// With a `photonReach`, it leaves out the photonPart() of what its paths first meet.
    Walk(const LightSet& lights, int bounces, Sums kind, std::span<dvec3> sums, std::optional<float> photonReach = {});

    /// For the eye, which minds specks more than a soft glint. Curved polish is satin to every path, so the light that
    /// it throws is spread more widely.
    void favourTheEye() { m_favoursEye = true; }

    /// Adds an estimate of the direct light, from several lights at once.
    template <typename Start>
    void addDirect(const Start& start, const Sampler& sampler, const Destination& destination);
    /// The same from one light, at that place on it.
    void addLight(int light, const Vertex& start, const vec2& place, const Destination& destination);
    /// Starts a path for the bounced light. `spent` bounces lie before the start.
    template <typename Start>
    void addBounced(const Start& start, const Sampler& sampler, const Destination& destination, int spent = 0);
    /// Traces all that was added; only then are the sums complete.
    void finish();

    const LightSet& lights() const { return m_lights; }
    std::uint64_t rayCount() const { return m_rayCount; }
    /// Summed over the paths: the square of the part of their first surface's light that photons leave to them.
    double remainderSquares() const { return m_remainderSquares; }
    /// Whether a path lost nothing over thousands of bounces, so that the light has no finite value.
    bool isEndless() const { return m_endless; }

private:
    /// How a path came to a vertex, which decides what that vertex's polished gloss makes of a light.
    struct Approach {
        vec3 broad{0};     ///< The part that the last vertex scattered broadly, and also tried the flat mirrors for.
        float density = 0; ///< Of finding the vertex, for each square metre. 0 at the start.
        bool isFlatMirror = false;

        static Approach after(const Response& response);
    };

    struct Path {
        Sampler sampler;
        Destination destination; ///< Its throughput leaves out the roulette's survival.
        Roulette roulette;
        int mostBounces;
        Approach approach;
        float density = 0; ///< Of the latest direction.
        int bounce = 0;
        bool isAimed = false; ///< It branched off towards an aperture.

        Destination surviving() const { return destination * vec3(1 / roulette.survival); }
    };

    struct Deposit {
        unsigned slot;
        vec3 value;
    };

    void arrive(Path& path, const Segment& ray, const Hit& hit);
    bool soften(Landing& landing) const;
    void leaveOutPhotons(const Path& path, Vertex& vertex, float distance) const;
    template <typename Point>
    void leave(Path& path, const Point& point, const WaysOut& ways);
    template <typename Point>
    void goOn(Path& path, const Point& point, const vec3& direction, float aimedDensity);
    template <size_t Picks, typename Point>
    void sampleLights(const Point& point, const std::array<float, Picks>& numbers,
                      const std::array<vec2, Picks>& places, const Destination& destination, const Approach& approach);
    template <typename Point>
    void sampleLight(int light, const Point& point, const vec2& place, const Destination& destination,
                     const Approach& approach, float side = 0);
    template <typename Point>
    void sampleDome(int light, const Point& point, const WaysOut& ways, const vec2& place,
                    const Destination& destination, bool isFirst);
    Response responseTo(const Arrival& arrival, int light, const Vertex& vertex, const Approach& approach) const;
    template <typename Point>
    void joinShot(const Path& path, const Point& point);
    template <typename Point>
    void joinMirrors(const Path& path, const Point& point);
    void deposit(int light, const Destination& destination, const Segment& shadowRay);
    void traceShadows();

    const LightSet& m_lights;
    const RayScene& m_rays;
    int m_bounces;
    Sums m_kind;
    std::span<dvec3> m_sums;
    std::optional<float> m_photonReach;
    std::uint64_t m_rayCount = 0;
    double m_remainderSquares = 0;
    bool m_endless = false;
    bool m_favoursEye = false;

    std::vector<Path> m_paths, m_arriving;
    std::vector<Segment> m_pathRays, m_arrivingRays;
    std::vector<Hit> m_hits;
    std::vector<Deposit> m_deposits;
    std::vector<Segment> m_shadowRays;
    std::vector<vec3> m_passed;
};

} // namespace lampwright
