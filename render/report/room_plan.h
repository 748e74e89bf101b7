#pragma once

#include "render/design/room_reading.h"
#include "render/report/bands.h"
#include "render/report/inventory.h"
#include "render/report/labels.h"
#include "render/report/plan.h"
#include "render/report/walls.h"

namespace lampwright {

/// What the grid of a work plane really leaves out along the walls, which in a narrow room is less than is stated.
double borderOfGrid(const Polygon& outline, const Meter& workPlane);

/// One room to scale, turned square to the page: its walls and their lengths, its luminaires, the light on its work
/// plane, its task areas and its worst eye. The key stands on the left.
class RoomPlan {
public:
    /// What all the rooms' plans share.
    struct Setting {
        const Inventory& inventory;
        const RayScene& objects; ///< Without rooms' faces.
        Bands bands;
        dvec2 north;
    };

    /// Throws Cancelled.
    RoomPlan(const Room& room, WalledRoom walls, const RoomReading& reading, const Setting& setting, const QRectF& area,
             const Progress& progress);

    void draw(QPainter& painter) const;

private:
    struct Luminaire {
        Light light;
        QString key;
    };

    double unitsPerMetre() const { return 1000 * mm / m_scale; }
    QPointF onPaper(const dvec3& point) const { return m_toPaper.map(pointOf(onPlan(point))); }
    std::optional<BandMap> bandMap() const;
    /// Returns whether any point within the border does not count.
    bool drawLight(QPainter& painter, const BandMap& map) const;
    void drawMarks(QPainter& painter, LabelPlacer& placer) const;
    void labelIsolines(QPainter& painter, const BandMap& map, LabelPlacer& placer) const;
    /// As many of the points as there is room for.
    void drawValues(QPainter& painter, LabelPlacer& placer) const;
    void drawKey(QPainter& painter, bool hasUnreadPoints, size_t unmeasuredWalls) const;

    WalledRoom m_walls;
    RoomReading m_reading;
    Bands m_bands;
    dvec2 m_north;
    std::vector<Luminaire> m_luminaires;
    QRectF m_area;
    QRectF m_frame; ///< The area less the key.
    double m_rim;   ///< How far outside the outline walls are drawn, in metres.
    double m_scale = 1;
    QTransform m_toPaper;
    Plan m_section; ///< Of models and furniture.
};

} // namespace lampwright
