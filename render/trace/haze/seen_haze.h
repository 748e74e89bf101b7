#pragma once

#include "render/trace/haze/haze_grid.h"

#include <map>
#include <unordered_map>

namespace lampwright {

/// The haze of the viewport engine: the sum of a share for each light. An edit sketches the shares that it changes on a
/// coarse grid, mixing only reweighs them, and at rest each is traced on a fine one. The more lights there are to do at
/// once, the coarser the grid.
class SeenHaze {
public:
    /// Each node's cd/m², and the depth of the surface there.
    struct Map {
        ivec2 size{0};
        float cell = 1; ///< As a part of the picture's width.
        std::vector<vec4> nodes;
    };

    void update(const Scene& scene, const ivec2& size, View view, bool isMoving);

    /// Gives every light that shines a share, quickly and roughly.
    void sketch();
    /// Traces one light's share in full. Returns false when none is left. Throws Cancelled.
    bool refine(const std::stop_token& stop, bool withDarkLights = false);
    /// Traces them all. The map then depends on the scene alone, to the last bit. Throws Cancelled.
    void finish(const std::stop_token& stop);
    /// From 0 to 1.
    double progress() const;

    /// After sketch() or finish(). It is empty without haze.
    const Map& map();
    /// Rises whenever that changes.
    int version() const { return m_version; }
    /// How many sightlines have been traced for a light so far.
    size_t tracedLines() const { return m_tracedLines; }

private:
    struct Entry {
        Light light;
        Emitter emitter;
        dvec3 weight{0};
        int cell = 0; ///< Of the share's grid; 0 without one.
        bool isSketch = true;
        HazeShare share;
    };

    struct Layer {
        HazeGrid grid;
        std::vector<dvec3> sum = std::vector<dvec3>(grid.count());
        int shining = 0;
    };

    void followLights(const std::vector<Light>& lights);
    int cellFor(double load, double budget) const;
    int restingCellOf(const Entry& entry) const;
    bool isRefined(const Entry& entry) const { return !entry.isSketch && entry.cell == restingCellOf(entry); }
    void trace(Entry& entry, int cell, bool isSketch, const std::stop_token& stop);
    void reweigh(Entry& entry, const dvec3& weight);
    void dropShare(Entry& entry);

    std::optional<HazyAir> m_air;
    std::optional<Projection> m_projection;
    std::map<int, Layer> m_layers; ///< By their cells.
    std::unordered_map<Id, Entry> m_entries;
    std::vector<Entry*> m_order;
    int m_restingCell = 1;
    Map m_map;
    int m_version = 0;
    int m_mappedVersion = 0;
    size_t m_tracedLines = 0;
};

} // namespace lampwright
