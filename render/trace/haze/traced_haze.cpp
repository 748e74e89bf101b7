#include "render/trace/haze/traced_haze.h"

#include "render/scene/surfaces.h"
#include "render/trace/haze/beam.h"

#include <numeric>

namespace lampwright {
namespace {

/// Up to this many lights are all sampled along each ray. Of more, this many are picked.
constexpr size_t beamsForEachLook = 16;
/// A gobo cuts a beam into shafts, which one sample would mostly miss.
constexpr int stepsThroughGobo = 8;
constexpr std::uint32_t hazePurpose = 0x48415A45;

/// By what each light gives a few of the lines, and never 0.
std::vector<float> beamChances(const LightSet& lights, std::span<const Beam> beams, std::span<const Sightline> lines)
{
    std::vector<float> chances(beams.size());
    double total = 0;
    for (size_t member = 0; member < beams.size(); ++member) {
        for (size_t i = 0; i < 4; ++i) {
            const Sightline& line = lines[i * (lines.size() - 1) / 3];
            const float along = 0.2F * static_cast<float>(i + 1);
            if (const auto crossing = beams[member].crossingOf(line))
                chances[member] += lights.members[member].strength() *
                                   largestOf(beams[member].sample(line, *crossing, along, vec2(0.5F)).luminance);
        }
        total += chances[member];
    }
    const double even = 1.0 / static_cast<double>(chances.size());
    for (float& chance : chances)
        chance = static_cast<float>(total > 0 && std::isfinite(total) ? 0.75 * chance / total + 0.25 * even : even);
    return chances;
}

} // namespace

TracedHaze::TracedHaze(const Scene& scene, View view)
{
    if (showsHaze(scene, view))
        m_air.emplace(scene, RayScene::of(surfacesOf(scene)));
}

void TracedHaze::trace(const LightSet& lights, std::span<const Glance> looks, const Take& take) const
{
    if (!m_air || looks.empty())
        return;
    std::vector<Beam> beams;
    beams.reserve(lights.members.size());
    for (const LightSet::Member& member : lights.members)
        beams.emplace_back(*m_air, member.emitter);
    std::vector<Sightline> lines;
    std::vector<vec4> numbers;
    lines.reserve(looks.size());
    numbers.reserve(looks.size());
    for (const Glance& look : looks) {
        const Sampler sampler = look.sampler.branch(hazePurpose);
        lines.push_back(m_air->sightlineOf(look.ray));
        numbers.emplace_back(sampler.pair(0), sampler.pair(2));
    }

    const bool picks = beams.size() > beamsForEachLook;
    const std::vector<float> chances = picks ? beamChances(lights, beams, lines) : std::vector<float>();
    std::vector<float> upTo(chances.size());
    std::partial_sum(chances.begin(), chances.end(), upTo.begin());

    BeamBatch batch;
    std::vector<size_t> members(looks.size());
    for (size_t turn = 0; turn < std::min(beams.size(), beamsForEachLook); ++turn) {
        for (unsigned look = 0; look < looks.size(); ++look) {
            const vec4& u = numbers[look];
            size_t member = turn;
            float factor = 1;
            if (picks) {
                const float place = (static_cast<float>(turn) + u.w) / beamsForEachLook;
                member = std::upper_bound(upTo.begin(), upTo.end() - 1, place) - upTo.begin();
                factor = 1 / (beamsForEachLook * chances[member]);
            }
            members[look] = member;
            const Beam& beam = beams[member];
            // Shifted for each turn, so that the errors of lights that look alike cancel.
            const vec3 shifted = fract(vec3(u) + static_cast<float>(turn) * vec3(0.618034F, 0.754878F, 0.56984F));
            const std::optional<Beam::Crossing> crossing = beam.crossingOf(lines[look]);
            if (!crossing)
                continue;
            const int steps = beam.hasGobo() ? stepsThroughGobo : 1;
            for (int step = 0; step < steps; ++step) {
                const float part = 1 / static_cast<float>(steps);
                const float along = (static_cast<float>(step) + shifted.x) * part;
                batch.add(look, beam, beam.sample(lines[look], *crossing, along, {shifted.y, shifted.z}),
                          factor * part * lights.members[member].weight);
            }
        }
        batch.finish(*m_air->rays, [&](unsigned look, const vec3& value) { take(look, members[look], value); });
    }
}

} // namespace lampwright
