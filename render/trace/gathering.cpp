#include "render/trace/gathering.h"

#include "render/rays/parallel.h"
#include "render/scene/error.h"
#include "render/trace/photon_tracer.h"
#include "render/trace/walk.h"

#include <atomic>

namespace lampwright {
namespace {

/// Rough values for this many photons cost as much as one ray.
constexpr size_t guessesPerRay = 25;

/// A batch of photons, laid out so that a sensor can guess what each would give it in vector registers.
class PhotonColumns {
public:
    void assign(const std::vector<Photon>& photons, const LightSet& lights)
    {
        for (std::vector<float>& column : m_columns)
            column.resize(photons.size());
        cells.resize(photons.size());
        for (size_t i = 0; i < photons.size(); ++i) {
            const Vertex& vertex = photons[i].vertex;
            const float candela = largestOf(photons[i].flux) * lights.members[photons[i].light].strength() *
                                  vertex.broadAlbedo / glsl::PI;
            for (int axis = 0; axis < 3; ++axis) {
                m_columns[axis][i] = vertex.position[axis];
                m_columns[3 + axis][i] = candela * vertex.faceNormal[axis];
            }
            m_columns[6][i] = vertex.isShade ? -1 : 0;
            cells[i] = photons[i].cell;
        }
    }

    /// As if every photon were in view, on a Lambertian surface.
    void guess(const Sensor& sensor, float reach, std::vector<float>& lux) const
    {
        lux.resize(cells.size());
        const vec3 at = sensor.position;
        const vec3 normal = sensor.normal;
        std::array<const float*, 7> of{};
        std::ranges::transform(m_columns, of.begin(), [](const std::vector<float>& column) { return column.data(); });
        float* out = lux.data();
        const size_t count = lux.size();
#pragma omp simd
        for (size_t i = 0; i < count; ++i) {
            const float x = of[0][i] - at.x;
            const float y = of[1][i] - at.y;
            const float z = of[2][i] - at.z;
            const float squared = x * x + y * y + z * z + glsl::TINY;
            const float received = x * normal.x + y * normal.y + z * normal.z;
            const float front = -(x * of[3][i] + y * of[4][i] + z * of[5][i]);
            const float back = front * of[6][i];
            out[i] = (received > 0 ? received : 0) * (front > back ? front : back) /
                     (squared * (squared > reach * reach ? squared : reach * reach));
        }
    }

    std::vector<unsigned> cells;

private:
    /// The position; the normal times the candela along it; and -1 for a shade, else 0.
    std::array<std::vector<float>, 7> m_columns;
};

/// Joins one run's photons to sensors. Each is tried by chance, in proportion to what it is likely to give.
class Joiner {
public:
    Joiner(const LightSet& lights, const PhotonPlan& plan) : m_lights(lights), m_plan(plan) {}

    void take(const std::vector<Photon>& photons)
    {
        m_photons = &photons;
        m_columns.assign(photons, m_lights);
    }

    /// `eagerness` is, for each cell, the chance for each lux. Returns the work done, in rays.
    size_t join(Gathering& gathering, std::span<const float> eagerness, float u, std::span<dvec3> sums)
    {
        const Sensor& sensor = gathering.sensor;
        m_columns.guess(sensor, m_plan.reach, m_chances);
        m_picks.resize(m_chances.size() + 1);
        size_t count = 0;
        // In fixed point, so that the loop has no branch: a photon is tried when the running sum passes a whole number.
        constexpr unsigned fractionBits = 24;
        auto due = static_cast<std::uint64_t>(u * (1U << fractionBits));
        for (size_t i = 0; i < m_chances.size(); ++i) {
            const float chance = m_chances[i] * eagerness[m_columns.cells[i]];
            const std::uint64_t before = due >> fractionBits;
            m_chances[i] = chance < 1 ? chance : 1;
            due += static_cast<std::int32_t>(m_chances[i] * (1U << fractionBits));
            m_picks[count] = static_cast<unsigned>(i);
            count += (due >> fractionBits) - before;
        }

        // From the photon, since a ray stops a little short, and in a seam could see one behind the next wall.
        m_rays.resize(count);
        m_passed.resize(count);
        for (size_t pick = 0; pick < count; ++pick) {
            const Vertex& vertex = (*m_photons)[m_picks[pick]].vertex;
            const vec3 start = vertex.startTowards(sensor.departure - vertex.position);
            const float gap = distance(start, sensor.departure);
            m_rays[pick] = {start, (sensor.departure - start) / gap, gap};
        }
        m_lights.rays->transmittance(m_rays, m_passed, Spread::Scattered);
        for (size_t pick = 0; pick < count; ++pick) {
            Sightings& sightings = gathering.sightings[m_columns.cells[m_picks[pick]]];
            std::atomic_ref(sightings.tried).fetch_add(1, std::memory_order_relaxed);
            if (m_passed[pick] == vec3(0))
                continue;
            std::atomic_ref(sightings.seen).fetch_add(1, std::memory_order_relaxed);
            const Photon& photon = (*m_photons)[m_picks[pick]];
            const Segment& ray = m_rays[pick];
            const float squared = ray.length * ray.length;
            const vec3 lux = photon.intensity(ray.direction) * sensor.response(-ray.direction).broad * m_passed[pick] *
                             (photonPart(squared, m_plan.reach) / (squared * m_chances[m_picks[pick]]));
            if (lux.r + lux.g + lux.b < 1e30F)
                sums[photon.light] += lux;
        }
        return count + m_chances.size() / guessesPerRay;
    }

private:
    const LightSet& m_lights;
    const PhotonPlan& m_plan;
    const std::vector<Photon>* m_photons = nullptr;
    PhotonColumns m_columns;
    std::vector<float> m_chances;
    std::vector<unsigned> m_picks;
    std::vector<Segment> m_rays;
    std::vector<vec3> m_passed;
};

/// Cells that walls have hidden so far are tried less and less, but never left out.
std::vector<float> eagernessOf(const Gathering& gathering, size_t sensorCount)
{
    // Joins for each photon that leaves a light. The more sensors share a photon, the cheaper it is beside them.
    const double joins = 0.2 + 1.5 / std::sqrt(sensorCount);
    std::vector<float> eagerness;
    eagerness.reserve(gathering.sightings.size());
    for (const auto [tried, seen] : gathering.sightings)
        eagerness.push_back(static_cast<float>(joins / gathering.roughLux *
                                               std::pow((seen + 1.0) / (tried + 1.0), seen > 0 ? 0.5 : 0.8)));
    return eagerness;
}

} // namespace

void gatherPhotons(const LightSet& lights, const PhotonPlan& plan, int bounces, unsigned last,
                   std::span<Gathering> gatherings, const std::stop_token& stop)
{
    const size_t lightCount = lights.members.size();
    std::vector<std::vector<float>> eagerness;
    for (Gathering& gathering : gatherings) {
        gathering.sightings.resize(plan.cells.count());
        gathering.sums.assign(RunSums::runs * lightCount, dvec3(0));
        eagerness.push_back(eagernessOf(gathering, gatherings.size()));
    }
    const unsigned earliest = std::ranges::min_element(gatherings, {}, &Gathering::first)->first;
    tbb::parallel_for(0U, RunSums::runs, [&](unsigned run) {
        PhotonTracer tracer(lights, plan, bounces);
        Joiner joiner(lights, plan);
        for (unsigned first = earliest; first < last; first += photonBatch) {
            if (stop.stop_requested())
                throw Cancelled();
            const std::uint64_t raysBefore = tracer.rayCount();
            joiner.take(tracer.trace(mixSeeds(plan.seed, run), first, photonBatch));
            const std::uint64_t raysEach = (tracer.rayCount() - raysBefore) / gatherings.size();
            for (size_t i = 0; i < gatherings.size(); ++i) {
                Gathering& gathering = gatherings[i];
                if (first < gathering.first)
                    continue;
                const float u = Sampler{gathering.seed + run, first}.number(sobolDimensions);
                const size_t rays =
                    joiner.join(gathering, eagerness[i], u, std::span(gathering.sums).subspan(run * lightCount));
                std::atomic_ref(gathering.rayCount).fetch_add(rays + raysEach, std::memory_order_relaxed);
            }
        }
    });
    // Once an enclosing loop has thrown, TBB skips what is left of this one without a word.
    Progress{stop}.report(0);
}

} // namespace lampwright
