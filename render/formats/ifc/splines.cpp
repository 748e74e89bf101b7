#include "render/formats/ifc/splines.h"

#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/placement.h"

namespace lampwright::ifc {
namespace {

constexpr size_t highestDegree = 25;

/// One direction of a spline, and the parameters at which it is sampled.
class Knots {
public:
    /// Without `values`, those of a chain of Bézier pieces.
    Knots(const Node& degree, size_t controls, const Node& repeats, const Node& values, size_t samples)
        : m_degree(degree.count(highestDegree)), m_controls(controls)
    {
        const std::vector<Node> counts = repeats.items();
        const std::vector<Node> places = values.items();
        for (size_t i = 0; i < std::min(counts.size(), places.size()); ++i)
            m_knots.insert(m_knots.end(), counts[i].count(highestDegree + 1), places[i].number());
        if (!values)
            for (size_t i = 0; i <= controls + m_degree; ++i)
                m_knots.push_back(static_cast<double>(
                    std::div(int(std::clamp<size_t>(i, 1, controls + m_degree - 1) - 1), int(m_degree)).quot));
        if (controls <= m_degree || m_knots.size() != controls + m_degree + 1 || !std::ranges::is_sorted(m_knots) ||
            m_knots[m_degree] == m_knots[controls])
            throw Error("a spline's knots do not fit its points");

        std::vector<double> ends;
        std::unique_copy(m_knots.begin() + m_degree, m_knots.begin() + controls + 1, std::back_inserter(ends));
        const size_t steps = m_degree == 1 ? 1 : std::clamp<size_t>(samples / (ends.size() - 1), 2, samples / 3);
        for (size_t span = 0; span + 1 < ends.size(); ++span)
            for (size_t step = 0; step < steps; ++step)
                parameters.push_back(std::lerp(ends[span], ends[span + 1], double(step) / double(steps)));
        parameters.push_back(ends.back());
    }

    /// By de Boor's algorithm, in homogeneous coordinates.
    std::vector<dvec4> sample(const std::vector<dvec4>& controls) const
    {
        if (controls.size() != m_controls)
            throw Error("a spline's rows differ in length");
        spend(parameters.size() * (50 + m_degree * m_degree));
        std::vector<dvec4> points;
        for (const double at : parameters) {
            const auto first = m_knots.begin() + m_degree;
            const auto last = m_knots.begin() + m_controls;
            const size_t span =
                (at < *last ? std::upper_bound(first, last, at) : std::lower_bound(first, last, at)) - first - 1;
            std::vector<dvec4> blend(controls.begin() + span, controls.begin() + span + m_degree + 1);
            for (size_t round = 1; round <= m_degree; ++round)
                for (size_t i = m_degree; i >= round; --i)
                    blend[i] =
                        mix(blend[i - 1], blend[i],
                            (at - m_knots[span + i]) / (m_knots[span + i + 1 + m_degree - round] - m_knots[span + i]));
            points.push_back(blend.back());
        }
        return points;
    }

    std::vector<double> parameters;

private:
    size_t m_degree;
    size_t m_controls;
    std::vector<double> m_knots;
};

std::vector<dvec4> weightedControls(const Node& points, const Node& weights)
{
    const std::vector<Node> factors = weights.items();
    std::vector<dvec4> controls;
    for (const Node& point : points.items())
        controls.push_back(dvec4(pointOf(point), 1) *
                           (controls.size() < factors.size() ? factors[controls.size()].number() : 1));
    return controls;
}

std::vector<dvec3> unweighted(const std::vector<dvec4>& points)
{
    std::vector<dvec3> plain;
    for (const dvec4& point : points) {
        if (!(point.w > 1e-12))
            throw Error("a spline's weights are not positive");
        plain.push_back(dvec3(point) / point.w);
    }
    return plain;
}

} // namespace

std::pair<std::vector<dvec3>, std::vector<double>> sampleSpline(const Node& curve)
{
    const bool isBezier = curve.type().ends_with("BEZIERCURVE");
    const std::vector<dvec4> controls = weightedControls(curve[1], curve[isBezier ? 5 : 8]);
    const Knots knots(curve[0], controls.size(), isBezier ? Node() : curve[5], curve[6], 96);
    return {unweighted(knots.sample(controls)), knots.parameters};
}

std::vector<std::vector<dvec3>> sampleSplineSurface(const Node& surface)
{
    const std::vector<Node> rows = surface[2].items();
    const std::vector<Node> weights = surface[12].items();
    const Knots alongU(surface[0], rows.size(), surface[7], surface[9], 30);
    const Knots alongV(surface[1], rows[0].items().size(), surface[8], surface[10], 30);
    std::vector<std::vector<dvec4>> columns(alongV.parameters.size());
    for (size_t u = 0; u < rows.size(); ++u) {
        const std::vector<dvec4> row =
            alongV.sample(weightedControls(rows[u], u < weights.size() ? weights[u] : Node()));
        for (size_t v = 0; v < row.size(); ++v)
            columns[v].push_back(row[v]);
    }
    std::vector<std::vector<dvec3>> net(alongU.parameters.size());
    for (const std::vector<dvec4>& column : columns) {
        const std::vector<dvec3> points = unweighted(alongU.sample(column));
        for (size_t u = 0; u < points.size(); ++u)
            net[u].push_back(points[u]);
    }
    return net;
}

} // namespace lampwright::ifc
