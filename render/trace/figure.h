#pragma once

#include <QLocale>

#include <optional>

namespace lampwright {

/// Something that is said of a whole reading.
struct FigureKind {
    enum class Goal { AtLeast, AtMost };

    const char* key;   ///< In JSON.
    const char* label; ///< In tables.
    const char* name;  ///< In sentences.
    const char* unit;
    std::optional<int> decimals; ///< Absent, as many as suit an amount of light.
    Goal goal = Goal::AtLeast;

    /// "Mean lx"
    QString heading() const { return withUnit(label); }
    QString withUnit(const QString& text) const { return *unit ? text + ' ' + unit : text; }
};

namespace figures {

inline constexpr FigureKind mean{"mean", "Mean", "the mean", "lx"};
inline constexpr FigureKind min{"min", "Min", "the minimum", "lx"};
inline constexpr FigureKind max{"max", "Max", "the maximum", "lx"};
inline constexpr FigureKind uniformity{"uniformity", "Uniformity", "uniformity", "", 2};
inline constexpr FigureKind walls{"walls", "Walls", "the walls' mean", "lx"};
inline constexpr FigureKind ceiling{"ceiling", "Ceiling", "the ceiling's mean", "lx"};
inline constexpr FigureKind cylindrical{"cylindrical", "Cylindrical", "the cylindrical mean", "lx"};
inline constexpr FigureKind ugr{"ugr", "UGR", "UGR", "", 1, FigureKind::Goal::AtMost};
inline constexpr FigureKind powerDensity{"watts_per_m2", "Power", "the power", "W/m²", 1, FigureKind::Goal::AtMost};

} // namespace figures

/// One named number of a reading, with the target that it is held to.
struct Figure {
    struct Rounded {
        double value;
        int decimals;
    };

    const FigureKind* kind;
    double value = 0;
    std::optional<double> target;

    bool meetsTarget() const { return isOnTarget(value); }
    /// With more decimals than usual where it would else show on the wrong side of its target.
    Rounded rounded(int extraDecimals = 0) const;
    /// Neither has the unit. The target is never rounded.
    QString text(const QLocale& locale = {}, int extraDecimals = 0) const;
    QString targetText(const QLocale& locale = {}) const;
    /// "25.0 lx short of 100 lx"
    QString missText(const QLocale& locale = {}) const;

private:
    bool isOnTarget(double shown) const;
};

/// Lux or cd/m², to no more digits than a reading is good for.
QString amountText(double amount);
QString luxText(double lux);

} // namespace lampwright
