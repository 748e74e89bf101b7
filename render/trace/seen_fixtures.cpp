#include "render/trace/seen_fixtures.h"

#include "render/rays/coverage.h"
#include "render/rays/parallel.h"
#include "render/scene/color.h"
#include "render/scene/subject.h"
#include "render/trace/refraction.h"

#include <list>

namespace lampwright {
namespace {

constexpr int fixtureTileSide = 16;
constexpr int fixtureSamples = 16;
constexpr int firstFixtureSamples = 4;
/// Seen through a ceiling, housings are part of what is cut away, and stay only as a hint.
constexpr float ghostOpacity = 0.3F;

/// No two share a row or a column, and the first four lie near the four sides.
dvec2 fixtureSampleAt(int index)
{
    constexpr std::array<int, fixtureSamples> columns{0, 3, 15, 12, 1, 2, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14};
    return (dvec2(columns[index], (7 * columns[index] + 11) % fixtureSamples) + 0.5) / double{fixtureSamples};
}

ivec2 pixelOfBlock(const SeenFixtures::Block& block, size_t index)
{
    return block.corner + ivec2(index % block.size.x, index / block.size.x);
}

} // namespace

Box SeenFixtures::pictureBoundsOf(const std::array<dvec3, 8>& corners, const Projection& projection)
{
    constexpr double nearest = 1e-4;
    std::array<double, 8> depths{};
    std::ranges::transform(corners, depths.begin(), [&](const dvec3& at) { return projection.depthOf(at) - nearest; });
    Box bounds;
    const auto include = [&](const dvec3& point) {
        if (const std::optional<dvec2> pixel = projection.pixelOf(point))
            bounds.include(dvec3(*pixel, 0));
    };
    for (unsigned i = 0; i < corners.size(); ++i) {
        if (depths[i] < 0)
            continue;
        include(corners[i]);
        for (const unsigned other : {i ^ 1U, i ^ 2U, i ^ 4U})
            if (depths[other] < 0)
                include(mix(corners[i], corners[other], depths[i] / (depths[i] - depths[other])));
    }
    return bounds;
}

double SeenFixtures::hiddenWithin(const Ray& ray, const FixturePiece::Entry& entry) const
{
    // A face that is flush with its ceiling wins.
    const double depth = m_projection.depthOf(ray.at(entry.distance));
    const double slant = std::max(-dot(entry.normal, ray.direction), 0.05);
    return entry.distance - (5e-4 + m_projection.pixelSize(depth) / 64) / slant;
}

std::optional<vec3> SeenFixtures::passedAlong(const RayScene& rays, const Ray& ray, double length) const
{
    vec3 passed(1);
    Segment segment = rays.segmentOf(ray);
    const dvec3 start = dvec3(segment.origin) + rays.origin();
    segment.length = static_cast<float>(dot(ray.at(length) - start, ray.direction));
    Passage passage(rays, segment.direction);
    while (segment.start < segment.length) {
        const Hit hit = rays.intersect(segment, Sight::Camera);
        if (!hit)
            break;
        passed *= passage.cross(hit).passing;
        if (passed == vec3(0) || (m_stopsAtSolidGlass && bendsSight(rays, hit)))
            return {};
        segment = segment.beyond(hit.distance);
    }
    return passed;
}

std::pair<float, float> SeenFixtures::housingAt(const Patch& patch, const FixturePiece::Entry& entry) const
{
    const Fixture& fixture = m_entries[patch.fixture].fixture;
    const double lit = 0.7 + dot(entry.normal, dvec3(0.12, 0.25, 0.05));
    return {m_projection.eye.y > fixture.ceiling.value_or(infinity) ? ghostOpacity : 1,
            static_cast<float>(lit * fixture.pieces[patch.piece].tone)};
}

class SeenFixtures::Painter {
public:
    Painter(const SeenFixtures& owner, const RayScene* rays) : m_owner(owner), m_view(owner.m_projection), m_rays(rays)
    {
    }

    Block blockOf(const std::vector<Patch>& patches)
    {
        if (patches.empty())
            return {};
        Patch whole = patches.front();
        for (const Patch& patch : patches)
            whole = {min(whole.low, patch.low), max(whole.high, patch.high)};
        const ivec2 size = whole.high - whole.low;
        Block block{whole.low, size, std::vector<Pixel>(static_cast<size_t>(size.x) * size.y)};
        for (size_t i = 0; i < block.pixels.size(); ++i) {
            const ivec2 pixel = pixelOfBlock(block, i);
            m_near.clear();
            for (const Patch& patch : patches)
                if (all(greaterThanEqual(pixel, patch.low)) && all(lessThan(pixel, patch.high)))
                    m_near.push_back(&patch);
            if (!m_near.empty())
                block.pixels[i] = pixelAt(pixel);
        }
        return block;
    }

private:
    struct Sample {
        const Patch* patch = nullptr;
        FixturePiece::Entry entry{infinity};
        Ray ray;
        double hiddenWithin = 0; ///< Along the ray.
    };

    Sample look(const dvec2& point) const
    {
        Sample sight{.ray = m_view.sightThrough(point)};
        for (const Patch* patch : m_near) {
            const auto entry = m_owner.m_entries[patch->fixture].fixture.pieces[patch->piece].entryOf(sight.ray);
            if (entry && entry->distance < sight.entry.distance)
                std::tie(sight.patch, sight.entry) = std::pair(patch, *entry);
        }
        if (!sight.patch || (!sight.entry.glows && m_owner.m_view != View::Lit))
            return {};
        sight.hiddenWithin = m_owner.hiddenWithin(sight.ray, sight.entry);
        return sight;
    }

    Pixel pixelAt(const ivec2& place) const
    {
        Pixel sum;
        float ownFace = 0;
        int count = 0;
        int hidden = 0;
        while (count < (m_rays ? fixtureSamples : 1)) {
            // Only an edge needs them all.
            if (count == firstFixtureSamples && (ownFace == firstFixtureSamples || hidden == firstFixtureSamples))
                break;
            const Sample sight = look(dvec2(place) + (m_rays ? fixtureSampleAt(count) : dvec2(0.5)));
            ++count;
            if (!sight.patch)
                continue;
            const std::optional<vec3> passed =
                m_rays ? m_owner.passedAlong(*m_rays, sight.ray, sight.hiddenWithin) : vec3(1);
            if (!passed) {
                ++hidden;
                continue;
            }
            if (!m_rays)
                sum.depth = static_cast<float>(m_view.depthOf(sight.ray.at(sight.hiddenWithin)));
            const Fixture& fixture = m_owner.m_entries[sight.patch->fixture].fixture;
            if (!sight.entry.glows) {
                const auto [opacity, shade] = m_owner.housingAt(*sight.patch, sight.entry);
                sum.housing += opacity;
                sum.shade += opacity * luminance(*passed) * shade;
                continue;
            }
            // One face stands for all that share the pixel, so that its dimmer can be applied afterwards.
            sum.fixture = sum.face == 0 ? sight.patch->fixture : sum.fixture;
            ++sum.face;
            if (sum.fixture == sight.patch->fixture) {
                ++ownFace;
                const vec3 offset(sight.ray.at(sight.entry.distance) - fixture.emitter.position);
                sum.luminance += *passed * fixture.luminance(-sight.ray.direction) * fixture.emitter.glowAt(offset);
            }
        }
        sum.luminance /= std::max(ownFace, 1.0F);
        sum.shade /= std::max(sum.housing, ghostOpacity);
        sum.face /= static_cast<float>(count);
        sum.housing /= static_cast<float>(count);
        return sum;
    }

    const SeenFixtures& m_owner;
    const Projection& m_view;
    const RayScene* m_rays;
    std::vector<const Patch*> m_near;
};

std::vector<SeenFixtures::Patch> SeenFixtures::patchesOf(unsigned index) const
{
    std::vector<Patch> patches;
    const std::vector<FixturePiece>& pieces = m_entries[index].fixture.pieces;
    for (unsigned i = 0; i < pieces.size(); ++i) {
        const FixturePiece& piece = pieces[i];
        const auto boundsOfPart = [&](const Box& part) {
            std::array<dvec3, 8> corners = part.corners();
            for (dvec3& corner : corners)
                corner = piece.centre + piece.axes * corner;
            return pictureBoundsOf(corners, m_projection);
        };
        // One rectangle round a slanting strip would be nearly all empty.
        const Box whole{-piece.halfSize, piece.halfSize};
        const int axis = piece.longestAxis();
        const dvec3 span = boundsOfPart(whole).size();
        const double slenderness =
            piece.halfSize[axis] / std::max(piece.halfSize[(axis + 1) % 3], piece.halfSize[(axis + 2) % 3]);
        const int parts =
            static_cast<int>(std::clamp(std::min(std::min(span.x, span.y) / 8, slenderness / 2), 1.0, 64.0));
        for (int step = 0; step < parts; ++step) {
            Box part = whole;
            part.min[axis] = piece.halfSize[axis] * (2.0 * step / parts - 1);
            part.max[axis] = piece.halfSize[axis] * (2.0 * (step + 1) / parts - 1);
            const Box bounds = boundsOfPart(part);
            const Patch patch{clamp(floor(dvec2(bounds.min)), dvec2(0), m_projection.size),
                              clamp(ceil(dvec2(bounds.max)), dvec2(0), m_projection.size), index, i};
            if (all(lessThan(patch.low, patch.high)))
                patches.push_back(patch);
        }
    }
    return patches;
}

/// `visit` also gets the part of the patch that lies in the tile.
template <typename Visit>
void SeenFixtures::visitTiles(const Patch& patch, const Visit& visit)
{
    const int columns = (static_cast<int>(m_projection.size.x) + fixtureTileSide - 1) / fixtureTileSide;
    for (int y = patch.low.y / fixtureTileSide; y * fixtureTileSide < patch.high.y; ++y) {
        for (int x = patch.low.x / fixtureTileSide; x * fixtureTileSide < patch.high.x; ++x) {
            const ivec2 corner = fixtureTileSide * ivec2(x, y);
            visit(m_tiles[static_cast<size_t>(y) * columns + x],
                  Patch{max(patch.low, corner), min(patch.high, corner + fixtureTileSide), patch.fixture, patch.piece});
        }
    }
}

void SeenFixtures::outdate(const Entry& entry)
{
    for (const Patch& patch : entry.patches)
        visitTiles(patch, [](Tile& tile, const Patch&) { tile.state = State::Outdated; });
}

void SeenFixtures::sortPatches()
{
    for (Tile& tile : m_tiles)
        if (tile.state == State::Outdated)
            tile = {.state = State::Outdated};
    for (const Entry& entry : m_entries)
        for (const Patch& patch : entry.patches)
            visitTiles(patch, [](Tile& tile, const Patch& part) {
                if (tile.state == State::Outdated)
                    tile.patches.push_back(part);
            });
    for (Tile& tile : m_tiles)
        if (tile.patches.empty())
            tile.state = State::Traced;
}

void SeenFixtures::update(const Scene& scene, const ivec2& size, View view)
{
    std::vector<const Light*> lights;
    std::list<Light> suns;
    const std::vector<Light> all = pictureLights(scene, view);
    for (const Light& light : all) {
        if (view != View::Lux && !isSky(light) && light.visible)
            lights.push_back(&light);
        if (view != View::Lux && isSky(light) && light.isBackground)
            if (const Light& sun = suns.emplace_back(sunOf(light)); sun.illuminance > 0)
                lights.push_back(&sun);
    }
    if (lights.empty()) {
        *this = {};
        return;
    }
    const Projection projection(scene.camera, size);
    const bool isNewView = projection != m_projection || view != m_view;
    if (isNewView) {
        m_projection = projection;
        m_view = view;
        const ivec2 tiles = (size + fixtureTileSide - 1) / fixtureTileSide;
        m_tiles.assign(static_cast<size_t>(tiles.x) * tiles.y, {});
        for (Entry& entry : m_entries)
            entry.patches.clear();
    }
    const bool hasNewRooms = scene.rooms != m_rooms;
    if (hasNewRooms)
        m_rooms = scene.rooms;
    for (size_t i = lights.size(); i < m_entries.size(); ++i)
        outdate(m_entries[i]);
    m_entries.resize(lights.size());

    for (unsigned i = 0; i < lights.size(); ++i) {
        Entry& entry = m_entries[i];
        bool isMoved = isNewView;
        if (hasNewRooms || entry.light != *lights[i]) {
            entry.light = *lights[i];
            entry.weight = weightOf(entry.light);
            const Fixture before = std::exchange(entry.fixture, fixtureOf(entry.light, m_rooms));
            isMoved = isMoved || entry.fixture != before;
            for (const Patch& patch : entry.patches)
                visitTiles(patch, [](Tile& tile, const Patch&) { tile.isNew = true; });
        }
        if (isMoved) {
            outdate(entry);
            entry.patches = patchesOf(i);
            outdate(entry);
        }
    }
    sortPatches();
}

void SeenFixtures::dropTracing()
{
    for (Tile& tile : m_tiles)
        if (tile.state == State::Traced && !tile.patches.empty())
            tile.state = State::Outdated;
}

void SeenFixtures::paint(State wanted, const RayScene* rays, const std::stop_token& stop)
{
    std::vector<Tile*> due;
    for (Tile& tile : m_tiles)
        if (tile.state < wanted)
            due.push_back(&tile);
    tbb::parallel_for(size_t{0}, due.size(), [&](size_t i) {
        Progress{stop}.report(0);
        Tile& tile = *due[i];
        tile.block = Painter(*this, rays).blockOf(tile.patches);
        tile.state = wanted;
        tile.isNew = true;
    });
}

void SeenFixtures::sketch()
{
    paint(State::Sketched, nullptr, {});
}

void SeenFixtures::trace(const RayScene& rays, const std::stop_token& stop)
{
    paint(State::Traced, &rays, stop);
}

bool SeenFixtures::isTraced() const
{
    return std::ranges::all_of(m_tiles, [](const Tile& tile) { return tile.state == State::Traced; });
}

void SeenFixtures::visitBlocks(const std::function<void(const Block&, bool)>& visit)
{
    for (Tile& tile : m_tiles)
        if (!tile.block.pixels.empty())
            visit(tile.block, std::exchange(tile.isNew, false));
}

vec3 SeenFixtures::glowOf(const Pixel& pixel) const
{
    constexpr double brightest = 1e18; // Well within a float.
    return pixel.face > 0 ? min(dvec3(pixel.luminance) * m_entries[pixel.fixture].weight, brightest) : dvec3(0);
}

std::vector<FixtureSpot> SeenFixtures::spots() const
{
    std::vector<FixtureSpot> found;
    for (const Tile& tile : m_tiles) {
        for (size_t i = 0; const Pixel& pixel : tile.block.pixels) {
            const ivec2 at = pixelOfBlock(tile.block, i++);
            if (pixel.face + pixel.housing > 0)
                found.push_back({at.y * static_cast<size_t>(m_projection.size.x) + at.x,
                                 m_entries[pixel.fixture].light.id, pixel.face * glowOf(pixel),
                                 pixel.face + pixel.housing, pixel.housing * pixel.shade});
        }
    }
    return found;
}

/// Screen colours are blended, as in fixtures.frag: the least part of a face would turn a linear pixel white.
QImage SeenFixtures::over(QImage image, const Picture& bare, const Display& display) const
{
    const float housing = m_tiles.empty() ? 0 : housingLuminanceIn(bare);
    const auto channelsOf = [](QRgb rgb) { return vec3(qRed(rgb), qGreen(rgb), qBlue(rgb)); };
    for (const Tile& tile : m_tiles) {
        Picture parts{{2, tile.block.pixels.size()}};
        for (const Pixel& pixel : tile.block.pixels)
            parts.pixels.insert(parts.pixels.end(), {glowOf(pixel), vec3(pixel.shade * housing)});
        const QImage shown = displayed(parts, display);
        for (int i = 0; const Pixel& pixel : tile.block.pixels) {
            const ivec2 at = pixelOfBlock(tile.block, i);
            const glm::ivec3 bytes((1 - pixel.face - pixel.housing) * channelsOf(image.pixel(at.x, at.y)) +
                                   pixel.face * channelsOf(shown.pixel(0, i)) +
                                   pixel.housing * channelsOf(shown.pixel(1, i)) + 0.5F);
            image.setPixel(at.x, at.y, qRgb(bytes.r, bytes.g, bytes.b));
            ++i;
        }
    }
    return image;
}

float housingLuminance(std::vector<float> luminances)
{
    constexpr float whiteOverUsual = 2; // White paint reflects 0.8, and a room's surfaces about 0.4.
    std::erase_if(luminances, [](float value) { return !(value > 0); });
    const auto middle = luminances.begin() + std::ssize(luminances) / 2;
    std::ranges::nth_element(luminances, middle);
    return luminances.empty() ? 0 : whiteOverUsual * *middle;
}

float housingLuminanceIn(const Picture& picture)
{
    std::vector<float> luminances(picture.pixels.size());
    std::ranges::transform(picture.pixels, luminances.begin(), luminance<float>);
    return housingLuminance(std::move(luminances));
}

} // namespace lampwright
