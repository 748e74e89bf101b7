#pragma once

#include "render/scene/error.h"
#include "render/scene/polygon.h"

#include <unordered_map>

// Finding rooms among lines. All lengths are in metres.

namespace lampwright::finding {

/// Ends that miss each other by up to twice this are taken to meet.
inline constexpr double slack = 0.025;

Side lineBetween(const dvec2& from, const dvec2& to);

inline dvec2 endOf(const Side& line)
{
    return line.at(line.length);
}

inline dvec2 middleOf(const Side& line)
{
    return line.at(line.length / 2);
}

inline bool areParallel(const Side& a, const Side& b)
{
    return std::abs(crossOf(a.along, b.along)) < 0.03;
}

/// How far along `line` the other, drawn on without end, crosses it. They must not be parallel.
inline double crossingOf(const Side& line, const Side& other)
{
    return crossOf(other.from - line.from, other.along) / crossOf(line.along, other.along);
}

/// From one distance along a line to a greater.
struct Stretch {
    double from;
    double to;

    double length() const { return to - from; }
};

/// Where `other` lies along `line`.
Stretch stretchOn(const Side& line, const Side& other);
/// In order, with those that are less than `gap` apart as one.
std::vector<Stretch> joined(std::vector<Stretch> stretches, double gap);

/// Keeps a search within limits::planEffort, and lets it be stopped.
class Effort {
public:
    explicit Effort(const Progress& progress) : m_progress(progress) {}

    /// Throws Error or Cancelled.
    void spend(size_t steps);

private:
    const Progress& m_progress;
    qint64 m_spent = 0;
    qint64 m_nextReport = 0;
};

/// Finds the lines near a place, by a grid.
class LineIndex {
public:
    LineIndex(std::vector<Side> lines, Effort& effort);

    const std::vector<Side>& lines() const { return m_lines; }
    const Side& operator[](size_t index) const { return m_lines[index]; }

    /// In order, all within `reach`, and some more.
    std::vector<size_t> near(const Side& line, double reach) const;
    std::vector<size_t> near(const dvec2& point, double reach) const { return near(lineBetween(point, point), reach); }
    /// To the nearest line, or `reach` if that is less.
    double distanceTo(const dvec2& point, double reach) const;

private:
    std::vector<quint64> cellsAlong(const Side& line, double reach) const;

    std::vector<Side> m_lines;
    Effort& m_effort;
    std::unordered_map<quint64, std::vector<size_t>> m_cells;
};

/// With lines that continue or cover each other as one.
std::vector<Side> merged(std::vector<Side> lines, Effort& effort);

} // namespace lampwright::finding
