#pragma once

#include "render/scene/scene.h"

namespace lampwright {

/// All that a row shows.
struct OutlinerRow {
    Id id = 0; ///< 0 for a heading.
    QString name;
    QString kind; ///< The name of its icon.
    QString group;
    QString missingFile;
    std::optional<bool> enabled;
    QString type; ///< For the filter, where `kind` is narrower.
    bool isLayout = false;
    bool isPartlyOn = false;
    size_t count = 0; ///< Of the items under a heading or in a layout.

    bool operator==(const OutlinerRow&) const = default;
};

struct OutlinerNode {
    OutlinerRow row;
    std::vector<OutlinerNode> children;
    const OutlinerNode* parent = nullptr; ///< Set by whoever keeps the tree.
};

/// Sorts a scene's rows into storeys, rooms and layouts. It remembers which room each light and meter is in, since
/// finding that out again for thousands of them would slow every edit.
class OutlinerGrouping {
public:
    /// `headings` hold the rows of one kind each. Rooms come first in the result, and whatever is in none stays under
    /// its heading. Only what matches the `filter` is kept, with all that is in a room or layout of that name.
    OutlinerNode grouped(const Scene& scene, std::vector<OutlinerNode> headings, const QString& filter);

private:
    struct Home {
        dvec3 position;
        Id room;
    };

    void findHomes(const Scene& scene);
    Id homeOf(Id item) const;
    /// The room that holds most of its lights.
    Id homeOf(const Layout& layout) const;

    std::vector<Room> m_rooms;
    std::unordered_map<Id, Home> m_homes;
};

} // namespace lampwright
