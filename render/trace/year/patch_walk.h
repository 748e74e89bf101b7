#pragma once

#include "render/trace/dome_sampler.h"
#include "render/trace/landing.h"
#include "render/trace/year/sky_patches.h"

namespace lampwright {

/// Neighbouring points are traced and multiplied together, one in each lane of a vector.
inline constexpr size_t laneCount = 16;

template <typename T>
using LanesOf = std::array<T, laneCount>;
using Lanes = LanesOf<float>;

/// The ground's reflectance where the scene states none.
inline constexpr double usualGround = 0.2;

/// Follows paths from a few neighbouring points until they leave the scene, and sums them by the patch that they leave
/// for. Each vertex also aims a ray at the apertures, and the two ways out are weighed by their densities.
///
/// The matte part of what a path first meets looks the same from everywhere. So every point that sees that place takes
/// a part of the path, by the balance heuristic, which adds no bias and carries no light through a wall.
class PatchWalk {
public:
    /// Independent sequences, whose spread gives the error.
    static constexpr unsigned runs = 8;

    /// Of lux for each cd/m², over all paths.
    struct Sums {
        std::vector<LanesOf<double>> patches = std::vector<LanesOf<double>>(patchCount);
        /// For each run: under the traditional overcast sky of 1 lx, with the usual ground.
        std::array<LanesOf<double>, runs> overcast{};
    };

    /// The arguments must outlive it.
    PatchWalk(const RayScene& rays, std::span<const Aperture> apertures, std::span<const Sensor> sensors,
              std::uint32_t seed);

    /// Adds a few paths to each run of each point.
    void advance();

    /// Of each point.
    unsigned pathsPerRun() const { return m_pathsPerRun; }
    const Sums& direct() const { return m_direct; }
    const Sums& bounced() const { return m_bounced; }
    std::uint64_t rayCount() const { return m_rayCount; }

private:
    /// What a path brings to the point that it started from, and to all that share it.
    struct Load {
        vec3 own{0};
        vec3 shared{0};

        template <typename Factor>
        Load operator*(const Factor& factor) const
        {
            return {own * factor, shared * factor};
        }
    };

    struct Path {
        Sampler sampler;
        unsigned number; ///< In its batch.
        Load load;       ///< It leaves out the roulette's survival.
        Roulette roulette;
        SurfacePoint from;
        bool isFromShade = false;
        float density = 0; ///< Of the latest direction.
        unsigned bounce = 0;
    };

    struct Aimed {
        unsigned path;
        bool isDirect;
        Load load;
    };

    void traceRun();
    void start(const Sensor& sensor, const WaysOut& ways, const Sampler& sampler);
    void arrive(Path& path, const Segment& ray, const Hit& hit);
    void scatter(Path& path, const Vertex& vertex, const vec3& matte);
    void offerToNeighbours(unsigned path, const Vertex& vertex);
    void shareOut();
    void traceAimed();
    void deposit(unsigned path, bool isDirect, const Load& load, const vec3& direction);

    const RayScene& m_rays;
    std::span<const Aperture> m_apertures;
    std::span<const Sensor> m_sensors;
    std::uint32_t m_seed;
    unsigned m_pathsPerRun = 0;
    unsigned m_run = 0;
    Sums m_direct;
    Sums m_bounced;
    std::uint64_t m_rayCount = 0;

    std::vector<Path> m_paths, m_arriving;
    std::vector<Segment> m_pathRays, m_arrivingRays, m_aimedRays, m_offerRays;
    std::vector<Hit> m_hits;
    std::vector<Aimed> m_aimed;
    std::vector<Lanes> m_parts;   ///< For each path: what each point takes of its shared load.
    std::vector<float*> m_offers; ///< Those parts that wait for `m_offerRays`.
    std::vector<vec3> m_passed;
};

} // namespace lampwright
