#pragma once

#include "render/scene/error.h"
#include "render/scene/scene.h"
#include "render/trace/reading.h"

namespace lampwright {

struct Gauge;

/// Meter readings that follow a scene through its edits, by keeping each light's share at each point.
///
/// Call update() after an edit and refine() until isDone(); readings() are valid in between. Use it from one thread at
/// a time, and not the GUI's.
class MeterShares {
public:
    /// What becomes of a sky or a placed sun that has changed.
    enum class Skies {
        Traced,
        Foreseen, ///< After learnSky(), its light comes at once from the patches, and no reading is settled.
    };

    explicit MeterShares(const MeasureOptions& options = {});
    ~MeterShares();

    /// Dimming, tinting or switching a light traces nothing and shows in readings() at once. A light or meter that was
    /// moved or reshaped is forgotten, for refine() to trace alone; a change of surfaces forgets everything. Throws
    /// Error past the limits on points and shares, and then changes nothing.
    void update(const Scene& scene, Skies skies = Skies::Traced);
    /// The same, with these in place of its meters.
    void update(const Scene& scene, const std::vector<Gauge>& gauges, Skies skies = Skies::Traced);

    /// Traces each point's share of each patch of sky, unless that is kept from before. Throws Cancelled.
    void learnSky(const Progress& progress = {});
    /// Whether the last update() foresaw any light.
    bool isForeseen() const;

    /// Takes every unfinished point one step further. The first step is brief, and gives every share a rough value.
    /// Throws Cancelled, and keeps what was done.
    void refine(const Progress& progress = {});
    /// Refines until done.
    void settle(const Progress& progress = {});

    /// Whether every light has had its first step at every point, so that readings() leave none out.
    bool hasEveryShare() const;
    /// Whether every point has settled or hit the sample cap. A drastic change of mix can undo this.
    bool isDone() const;
    /// Roughly how much of the work is done, from 0 to 1.
    double progress() const;
    /// Traced so far, over all edits.
    std::uint64_t rayCount() const;

    /// In the order of the scene's meters.
    std::vector<MeterReading> readings() const;
    /// What one light adds to each point of a meter, in lux. A sky's includes its sun's, which also has its own id.
    std::vector<double> shareOf(Id meter, Id light) const;
    /// What each light adds to a meter's mean, in lux, in the order of the scene's lights.
    std::vector<double> meanShares(Id meter) const;
    /// As shareOf(), were that light dimmed, tinted and switched as this copy of it is.
    std::vector<double> shareAt(Id meter, const Light& light) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace lampwright
