#pragma once

#include "render/lights/fixture.h"
#include "render/rays/ray_scene.h"
#include "render/scene/error.h"
#include "render/scene/picture.h"
#include "render/scene/scene.h"
#include "render/trace/fixture_spots.h"

namespace lampwright {

class Lens;

/// The visible lights as a layer that both engines lay over the finished picture, so that it reaches no path, filter or
/// metering. It is kept in tiles, and a change redraws only those that it touches.
class SeenFixtures {
public:
    struct Pixel {
        vec3 luminance{0};    ///< Of the face, at weight 1.
        float depth = 0;      ///< A nearer surface hides it. 0 once the surfaces have been traced.
        float face = 0;       ///< The part of the pixel that glows.
        float housing = 0;    ///< The part that the rest covers.
        float shade = 0;      ///< Of that part, beside housingLuminance().
        unsigned fixture = 0; ///< Whose face it is.
    };

    /// The pixels of a tile that a fixture may cover, row by row.
    struct Block {
        ivec2 corner{0};
        ivec2 size{0};
        std::vector<Pixel> pixels;
    };

    /// For the tracer, whose bent rays find the lights behind solid glass themselves.
    void stopAtSolidGlass() { m_stopsAtSolidGlass = true; }
    /// The lux view has no fixtures, and the luminance view only what glows.
    void update(const Scene& scene, const ivec2& size, View view);
    /// For when the surfaces have changed.
    void dropTracing();

    /// Draws what is outdated with one sample a pixel, and leaves it to the caller to hide it by depth.
    void sketch();
    /// Draws what is not yet traced with smooth edges, behind these surfaces and their glass. Throws Cancelled.
    void trace(const RayScene& rays, const std::stop_token& stop);
    bool isTraced() const;

    /// `isNew` says whether the block has changed since the last visit.
    void visitBlocks(const std::function<void(const Block&, bool isNew)>& visit);
    /// In cd/m².
    vec3 glowOf(const Pixel& pixel) const;

    /// After trace().
    std::vector<FixtureSpot> spots() const;
    /// Needs no trace(). Throws Cancelled.
    std::vector<FixtureSpot> spotsThrough(const Lens& lens, const RayScene& rays, const std::stop_token& stop) const;
    /// After trace(). `bare` is the picture without them, and `image` shows that.
    QImage over(QImage image, const Picture& bare, const Display& display) const;

private:
    /// A rectangle of pixels, less its `high` edges, that holds some of a piece.
    struct Patch {
        ivec2 low;
        ivec2 high;
        unsigned fixture;
        unsigned piece;
    };

    struct Entry {
        Light light;
        Fixture fixture;
        dvec3 weight{0};
        std::vector<Patch> patches;
    };

    enum class State { Outdated, Sketched, Traced };

    struct Tile {
        std::vector<Patch> patches;
        Block block;
        State state = State::Traced;
        bool isNew = false;
    };

    class Painter;
    class LensPainter;

    /// In pixels, of what is before the camera. The corners are in the order of Box::corners().
    static Box pictureBoundsOf(const std::array<dvec3, 8>& corners, const Projection& projection);
    /// How far along the ray a surface hides the entry.
    double hiddenWithin(const Ray& ray, const FixturePiece::Entry& entry) const;
    /// The RGB part that the surfaces within that length let through; nothing behind a solid one.
    std::optional<vec3> passedAlong(const RayScene& rays, const Ray& ray, double length) const;
    /// Its opacity and its shade.
    std::pair<float, float> housingAt(const Patch& patch, const FixturePiece::Entry& entry) const;

    std::vector<Patch> patchesOf(unsigned index) const;
    template <typename Visit>
    void visitTiles(const Patch& patch, const Visit& visit);
    void outdate(const Entry& entry);
    void sortPatches();
    void paint(State wanted, const RayScene* rays, const std::stop_token& stop);

    Projection m_projection{{}, {0, 1}};
    View m_view = View::Lit;
    bool m_stopsAtSolidGlass = false;
    std::vector<Room> m_rooms;
    std::vector<Entry> m_entries;
    std::vector<Tile> m_tiles;
};

/// Housings take no light, so they are shaded as if they stood in the usual light of the picture. This is the luminance
/// of the brightest, from a sample of the picture's.
float housingLuminance(std::vector<float> luminances);
float housingLuminanceIn(const Picture& picture);

} // namespace lampwright
