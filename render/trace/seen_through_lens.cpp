#include "render/rays/parallel.h"
#include "render/scene/color.h"
#include "render/trace/lens.h"
#include "render/trace/sampler.h"
#include "render/trace/seen_fixtures.h"

// The visible lights through a lens. A small bulb fills so little of it that rays from all over the lens would make
// its blur circle a cloud of specks, so each piece is looked for only from where it can be seen.

namespace lampwright {
namespace {

/// Two Fibonacci numbers, whose lattice covers a square most evenly.
constexpr int lensLatticeSize = 89;
constexpr int lensLatticeStep = 55;
/// A piece that this many rays have found hidden, and none seen, is taken to be hidden.
constexpr int hiddenLensRays = 16;

/// The part of a lens from which a pixel can show a box.
class LensWindow {
public:
    LensWindow(const Lens& lens, const std::array<dvec3, 8>& corners) : m_radius(lens.radius())
    {
        for (size_t i = 0; i < corners.size(); ++i) {
            const std::optional<dvec2> pixel = lens.projection().pixelOf(corners[i]);
            m_parallaxes[i] = lens.parallaxAt(lens.projection().depthOf(corners[i]));
            m_pixels[i] = pixel.value_or(dvec2(0));
            m_isBounded = m_isBounded && pixel && m_parallaxes[i] * m_parallaxes[0] > 0;
        }
    }

    /// Its lowest and highest corner, which may be the wrong way round where there is no such part.
    std::pair<dvec2, dvec2> at(const dvec2& pixel) const
    {
        if (!m_isBounded)
            return {dvec2(-m_radius), dvec2(m_radius)};
        dvec2 low(infinity);
        dvec2 high(-infinity);
        for (size_t i = 0; i < m_pixels.size(); ++i) {
            const dvec2 place = (pixel - m_pixels[i]) * dvec2(1, -1) / m_parallaxes[i];
            low = min(low, place);
            high = max(high, place);
        }
        return {max(low, -m_radius), min(high, m_radius)};
    }

private:
    double m_radius;
    std::array<dvec2, 8> m_pixels{};
    std::array<double, 8> m_parallaxes{};
    bool m_isBounded = true; ///< All of it is on one side of the focus.
};

} // namespace

class SeenFixtures::LensPainter {
public:
    LensPainter(const SeenFixtures& owner, const Lens& lens, const RayScene& rays)
        : m_owner(owner), m_lens(lens), m_rays(rays)
    {
        for (unsigned fixture = 0; fixture < owner.m_entries.size(); ++fixture)
            for (unsigned piece = 0; piece < owner.m_entries[fixture].fixture.pieces.size(); ++piece)
                add({.fixture = fixture, .piece = piece});
    }

    std::vector<FixtureSpot> rowAt(int y) const
    {
        std::vector<const Target*> row;
        for (const Target& target : m_targets)
            if (y >= target.patch.low.y && y < target.patch.high.y)
                row.push_back(&target);
        std::vector<FixtureSpot> spots;
        std::vector<const Target*> near;
        for (int x = 0; x < static_cast<int>(m_lens.projection().size.x); ++x) {
            near.clear();
            std::ranges::copy_if(row, std::back_inserter(near), [&](const Target* target) {
                return x >= target->patch.low.x && x < target->patch.high.x;
            });
            for (const Target* target : near)
                if (const FixtureSpot spot = spotOf(*target, near, {x, y}); spot.cover > 0)
                    spots.push_back(spot);
        }
        return spots;
    }

private:
    struct Target {
        Patch patch;
        LensWindow window;
    };

    const FixturePiece& pieceOf(const Patch& patch) const
    {
        return m_owner.m_entries[patch.fixture].fixture.pieces[patch.piece];
    }

    void add(Patch patch)
    {
        const FixturePiece& piece = pieceOf(patch);
        const Projection& view = m_lens.projection();
        std::array<dvec3, 8> corners = Box{-piece.halfSize, piece.halfSize}.corners();
        for (dvec3& corner : corners)
            corner = piece.centre + piece.axes * corner;
        dvec2 low(infinity);
        dvec2 high(-infinity);
        for (const dvec2& side : {dvec2(-1, -1), dvec2(-1, 1), dvec2(1, -1), dvec2(1, 1)}) {
            std::array<dvec3, 8> moved{};
            std::ranges::transform(corners, moved.begin(),
                                   [&](const dvec3& at) { return m_lens.apparent(at, m_lens.radius() * side); });
            const Box bounds = pictureBoundsOf(moved, view);
            low = min(low, dvec2(bounds.min));
            high = max(high, dvec2(bounds.max));
        }
        patch.low = clamp(floor(low), dvec2(0), view.size);
        patch.high = clamp(ceil(high), dvec2(0), view.size);
        if (all(lessThan(patch.low, patch.high)))
            m_targets.push_back({patch, {m_lens, corners}});
    }

    /// A place on the lens, and the part of the lens that it stands for.
    std::pair<dvec2, double> placeFor(const Target& target, const dvec2& point, int index) const
    {
        const dvec2 u = (dvec2(index, index * lensLatticeStep % lensLatticeSize) + 0.5) / double{lensLatticeSize};
        const auto [low, high] = target.window.at(point);
        const dvec2 size = max(high - low, 0.0);
        const double part = size.x * size.y / (pi * m_lens.radius() * m_lens.radius());
        if (part > 0.5)
            return {m_lens.placeAt(vec2(u)), 1};
        const dvec2 place = low + u * size;
        return {place, length(place) <= m_lens.radius() ? part : 0};
    }

    FixtureSpot spotOf(const Target& target, std::span<const Target* const> near, const ivec2& pixel) const
    {
        const Entry& owner = m_owner.m_entries[target.patch.fixture];
        const auto width = static_cast<size_t>(m_lens.projection().size.x);
        FixtureSpot spot{pixel.y * width + pixel.x, owner.light.id, vec3(0), 0, 0};
        int hidden = 0;
        for (int i = 0; i < lensLatticeSize && (hidden < hiddenLensRays || spot.cover > 0); ++i) {
            const dvec2 point = dvec2(pixel) + dvec2(Sampler{0, static_cast<unsigned>(i)}.pair(2));
            const auto [place, part] = placeFor(target, point, i * 17 % lensLatticeSize);
            if (part == 0)
                continue;
            const Ray ray = m_lens.sightThrough(point, place);
            const std::optional<FixturePiece::Entry> entry = pieceOf(target.patch).entryOf(ray);
            if (!entry)
                continue;
            const auto isBefore = [&](const Target* other) {
                const auto met = other == &target ? std::nullopt : pieceOf(other->patch).entryOf(ray);
                // Of two in one place, the first shows.
                return met && std::pair(met->distance, other) < std::pair(entry->distance, &target);
            };
            const std::optional<vec3> passed = m_owner.passedAlong(m_rays, ray, m_owner.hiddenWithin(ray, *entry));
            if (!passed || std::ranges::any_of(near, isBefore)) {
                ++hidden;
                continue;
            }
            const auto weight = static_cast<float>(part / lensLatticeSize);
            if (entry->glows) {
                spot.cover += weight;
                spot.glow += weight * m_owner.glowOf({.luminance = *passed * owner.fixture.luminance(-ray.direction),
                                                      .face = 1,
                                                      .fixture = target.patch.fixture});
            } else {
                const auto [opacity, shade] = m_owner.housingAt(target.patch, *entry);
                spot.cover += weight * opacity;
                spot.shade += weight * opacity * luminance(*passed) * shade;
            }
        }
        return spot;
    }

    const SeenFixtures& m_owner;
    const Lens& m_lens;
    const RayScene& m_rays;
    std::vector<Target> m_targets;
};

std::vector<FixtureSpot> SeenFixtures::spotsThrough(const Lens& lens, const RayScene& rays,
                                                    const std::stop_token& stop) const
{
    const LensPainter painter(*this, lens, rays);
    std::vector<std::vector<FixtureSpot>> rows(m_entries.empty() ? 0 : static_cast<size_t>(m_projection.size.y));
    tbb::parallel_for(size_t{0}, rows.size(), [&](size_t y) {
        Progress{stop}.report(0);
        rows[y] = painter.rowAt(static_cast<int>(y));
    });
    std::vector<FixtureSpot> spots;
    for (const std::vector<FixtureSpot>& row : rows)
        spots.insert(spots.end(), row.begin(), row.end());
    return spots;
}

} // namespace lampwright
