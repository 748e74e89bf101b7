#pragma once

#include "render/scene/error.h"
#include "render/trace/year/patch_walk.h"

namespace lampwright {

/// When a point's shares have been traced enough.
struct ShareGoal {
    /// `percent` is the standard error to reach in each point's daylight factor. A job of few points goes further.
    ShareGoal(double percent, size_t pointCount);

    double precision; ///< As a fraction.
    unsigned leastPaths;
    unsigned mostPaths;

    bool operator==(const ShareGoal&) const = default;
};

/// Each point's share of each patch of the sky, and of the ground, with all bounces. The light of any sky is then a
/// matrix product, and one ray to its sun. Safe from any number of threads.
class DaylightShares {
public:
    /// From each of PatchWalk's runs.
    using Runs = std::array<double, PatchWalk::runs>;

    /// The lux at one group's points, under each of some skies.
    struct GroupLux {
        std::vector<Lanes> diffuse; ///< All but the sun's direct light.
        std::vector<Lanes> sun;
        Lanes error{}; ///< The standard error of `diffuse` over all the skies, as a part of it.
    };

    /// Traces them. Those that `isFine` marks go on to an eighth of the goal's error. Throws Cancelled.
    DaylightShares(std::shared_ptr<const RayScene> rays, std::vector<MeterPoint> points, const ShareGoal& goal,
                   const Progress& progress = {}, const std::vector<bool>& isFine = {});

    bool isFor(const std::shared_ptr<const RayScene>& rays, std::span<const MeterPoint> points) const;
    std::uint64_t rayCount() const;

    /// Under the traditional overcast sky, as a fraction. `ground` is the ground's reflectance.
    Runs daylightFactorAt(size_t point, double ground) const;
    /// Whether the point met the goal before it hit the cap.
    bool isSettled(size_t point) const;
    /// At each point.
    std::vector<double> luxUnder(const PatchedSky& sky) const;

    size_t groupCount() const { return m_groups.size(); }
    /// The point in each of its lanes.
    std::span<const size_t> pointsIn(size_t group) const;
    GroupLux luxIn(size_t group, std::span<const PatchedSky> skies) const;

private:
    struct Group {
        std::vector<Sensor> sensors;
        std::vector<unsigned> seenPatches; ///< Those that give any light.
        std::vector<Lanes> shares;         ///< Of each of those, in lux for each cd/m².
        std::vector<Lanes> bounced;        ///< The part that has bounced, of every patch.
        LanesOf<Runs> overcast{};
        Lanes groundShare{};
        Lanes error{}; ///< These two are parts of the overcast sky's light: all of it, and the bounced.
        Lanes bouncedError{};
        LanesOf<bool> isSettled{};
        std::uint64_t rayCount = 0;

        void keep(const PatchWalk& walk);
    };

    void trace(size_t group, std::span<const Aperture> apertures, const ShareGoal& goal,
               const std::vector<bool>& isFine, const std::stop_token& stop);
    std::vector<Lanes> sunIn(const Group& group, std::span<const PatchedSky> skies) const;

    std::shared_ptr<const RayScene> m_rays;
    std::vector<MeterPoint> m_points;
    std::vector<size_t> m_order;  ///< Of the points, group by group.
    std::vector<size_t> m_places; ///< Of each point in that.
    std::vector<Group> m_groups;
};

/// Their mean, and its standard error.
dvec2 meanAndErrorOf(const DaylightShares::Runs& runs);

} // namespace lampwright
