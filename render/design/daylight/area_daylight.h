#pragma once

#include "render/trace/gauge.h"
#include "render/trace/year/point_years.h"

namespace lampwright {

namespace figures {

inline constexpr FigureKind daylightFactor{"daylight_factor", "DF", "daylight factor, mean", "%", 2};
inline constexpr FigureKind medianFactor{"daylight_factor_median", "DF median", "daylight factor, median", "%", 2};
inline constexpr FigureKind leastFactor{"daylight_factor_min", "DF min", "daylight factor, least", "%", 2};
inline constexpr FigureKind da{"da", "DA", "autonomy, DA 300", "%", 1};
inline constexpr FigureKind sda{"sda", "sDA", "sDA 300/50%", "%", 1};
inline constexpr FigureKind ase{"ase", "ASE", "sun, ASE 1000,250", "%", 1};
inline constexpr FigureKind udi{"udi", "UDI", "useful, UDI 100–3000", "%", 1};
inline constexpr FigureKind udiBelow{"udi_below", "Too dark", "under 100 lx", "%", 1};
inline constexpr FigureKind udiAbove{"udi_above", "Too bright", "over 3000 lx", "%", 1};

} // namespace figures

/// Those that a summary shows.
inline constexpr std::array mainDaylightKinds{&figures::daylightFactor, &figures::da, &figures::sda, &figures::ase,
                                              &figures::udi};

struct DaylightFigure : Ranged {
    const FigureKind* kind;
    bool isSettled = false; ///< Its range is too narrow to matter, and nothing that it rests on is in doubt.

    /// Without its unit, and after "≈" unless it is settled.
    QString text(const QLocale& locale = {}) const;
    /// "61.9–64.3"
    QString rangeText(const QLocale& locale = {}) const;
};

/// EN 17037's, for openings in walls.
enum class DaylightLevel { None, Minimum, Medium, High };

QString nameOf(DaylightLevel level);

struct DaylightPoint : Gauge::Place {
    DaylightShares::Runs runs{}; ///< Of its daylight factor, which here is always in percent.
    double factor = 0;
    bool isSettled = true;
    PointYear year;
};

/// The daylight on a plane meter or a room's work plane, without blinds and without a maintenance factor.
struct AreaDaylight {
    Id id = 0; ///< Of the meter or the room.
    QString name;
    Meter grid;                        ///< Where it has a `size`, the points are its cells.
    std::vector<DaylightPoint> points; ///< Those of weight 0 too, which are not read.
    std::vector<float> hourlyMean;     ///< In lux, for each hour of the year; empty without weather.
    std::vector<DaylightFigure> figures;
    DaylightLevel level = DaylightLevel::None;
    bool isLevelSettled = false;

    bool hasYear() const { return !hourlyMean.empty(); }
    /// Null for a yearly one without weather.
    const DaylightFigure* find(const FigureKind& kind) const;
    bool isSettled() const;
    /// After "≈" unless it is settled.
    QString levelText() const;
    /// Works out the figures and the level from the points.
    void sumUp(bool isSceneInDoubt, bool isYearInDoubt);
};

} // namespace lampwright
