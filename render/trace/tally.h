#pragma once

#include "render/trace/direct_share.h"
#include "render/trace/gathering.h"
#include "render/trace/walk.h"

namespace lampwright {

/// Each of a batch's lights' share at one point. Bounced light comes by paths from the point or, once it has a plan,
/// mostly by photons.
class Tally {
public:
    struct Mix {
        double lux = 0;
        double bouncedLux = 0;
        double directVariance = 0;
        double pathVariance = 0;
        double photonVariance = 0;
        double blurredLux = 0;    ///< See Glints.
        double glintVariance = 0; ///< The part of pathVariance that glints make, which no photon lessens.

        double reducibleVariance() const { return std::max(pathVariance - glintVariance, 0.0); }
        double bounceVariance() const { return pathVariance + photonVariance; }
        double variance() const { return directVariance + bounceVariance(); }
    };

    explicit Tally(const MeterPoint& point);

    bool kept = false;          ///< It served a finished reading, and is left alone for as long as that is good enough.
    unsigned wantedPhotons = 0; ///< In each run.

    bool isEmpty() const { return m_direct.empty(); }
    unsigned pathsPerRun() const { return m_paths.length(); }
    std::uint64_t pathRays() const { return m_pathRays; }
    std::uint64_t rayCount() const { return m_rayCount; }
    bool isEndless() const { return m_endless; }
    const Mix& mix() const { return m_mix; }
    /// RGB lux at weight 1.
    dvec3 share(size_t light) const;
    /// What the light's bounced light gives, at the weight that it is sampled by.
    double bouncedLux(const LightBatch& batch, size_t light) const;
    /// The same for all of them, with a little of their direct light.
    double roughLux(const LightBatch& batch) const;

    /// Brings mix() up to date with the batch's weights.
    void remix(const LightBatch& batch);
    /// Takes a first look at every light or, after that, a closer one at those that add most to the direct error.
    void refineDirect(const LightBatch& batch, int bounces, unsigned trustedRays);
    /// Brings each run to that many paths. Throws Cancelled, and then changes nothing.
    void refinePaths(const LightBatch& batch, int bounces, unsigned pathsPerRun, const std::stop_token& stop);

    const std::shared_ptr<const PhotonPlan>& plan() const { return m_plan; }
    bool hasTriedPhotons() const { return m_restarts > 0; }
    unsigned photonsPerRun() const { return m_photons.length(); }
    /// Whether too few photons have come for their error to be believed.
    bool lacksPhotons() const;
    /// The part of the bounced light's variance that it is cheapest to leave to paths.
    double pathBudget() const;
    /// The work so far, in rays, of the present plan's photons.
    double photonRays() const { return static_cast<double>(m_photonRays); }
    /// The rays that it would take to bring the bounced light's variance to 1 lx²: with more photons, or with paths
    /// alone.
    double photonEffort() const { return m_mix.photonVariance * m_raysPerPhoton * photonsPerRun(); }
    double plainEffort() const;

    /// Forgets the bounced light, to find it anew with the plan's photons or, without one, with paths alone.
    /// `pathNoise` is the variance of one plain path hereabouts, over the square of the bounced lux.
    void restartBounce(std::shared_ptr<const PhotonPlan> plan, double pathNoise = 0);
    /// Its part in the next round. `roughLux` is what it is expected to read.
    Gathering gathering(const LightBatch& batch, double roughLux) const;
    void addPhotons(const LightBatch& batch, unsigned photonsPerRun, Gathering done);

private:
    std::uint32_t seedIn(const LightBatch& batch) const { return mixSeeds(m_seed, batch.seed); }
    void startDirect(const LightBatch& batch, unsigned trustedRays);
    void traceDirect(const LightBatch& batch, size_t light, unsigned trustedRays);
    double directVariance(const LightBatch& batch, size_t light) const;

    MeterPoint m_point;
    std::uint32_t m_seed = 0; ///< From the point alone, so that the order of meters changes nothing.
    std::vector<DirectShare> m_direct;
    std::vector<GlintShare> m_glints; ///< By light, or empty.
    RunSums m_paths;
    RunSums m_photons;
    std::shared_ptr<const PhotonPlan> m_plan;
    std::vector<Sightings> m_sightings;
    std::uint64_t m_rayCount = 0;
    std::uint64_t m_pathRays = 0; ///< These three since the bounce last started.
    std::uint64_t m_photonRays = 0;
    std::uint64_t m_photonsSeen = 0;
    double m_pathNoise = 0;
    double m_remainderSquares = 0; ///< See Walk.
    double m_raysPerPhoton = 0;    ///< In the latest round.
    double m_plainEffort = 0;
    double m_raysPerPath = 0;
    int m_restarts = 0;
    bool m_endless = false;
    Mix m_mix;
};

} // namespace lampwright
