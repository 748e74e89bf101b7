#include "render/design/dimmer_problem.h"

#include <numeric>

namespace lampwright {
namespace {

/// Darkness has no uniformity, so a meter that asks for nothing else is kept this bright.
constexpr double leastLux = 1;

// What a unit of each shortfall or change costs, beside a power of at most 1.
constexpr double luxPenalty = 1e6;
constexpr double ratioPenalty = 1e5;
constexpr double uniformityPenalty = 1e4;
constexpr double keyPenalty = 1e3;
constexpr double fillPenalty = 1;

/// Six digits, so that the project file stays readable.
double tidyDimmer(double dimmer, double highest)
{
    if (dimmer >= highest)
        return highest;
    return dimmer < 1e-9 ? 0 : std::min(QString::number(dimmer, 'g', 6).toDouble(), highest);
}

} // namespace

class DimmerProblem::Builder {
public:
    /// A variable that lets constraints be broken, at a price.
    size_t addSlack(double penalty)
    {
        program.variables.push_back({.cost = penalty});
        return program.variables.size() - 1;
    }

    /// `unit` is a typical value of the response, which keeps the program's numbers near 1.
    void requireAtLeast(Response response, double least, double unit, std::optional<size_t> slack)
    {
        for (double& factor : response.factors)
            factor /= unit;
        if (slack) {
            response.factors.resize(*slack + 1);
            response.factors.back() = 1;
        }
        program.constraints.push_back({std::move(response.factors), (least - response.constant) / unit});
    }

    void requireEqual(const Response& response, double value, double unit, std::optional<size_t> slack)
    {
        Response negated;
        negated.add(response, -1);
        requireAtLeast(response, value, unit, slack);
        requireAtLeast(negated, -value, unit, slack);
    }

    LinearProgram program;
};

void DimmerProblem::Response::add(const Response& other, double scale)
{
    factors.resize(other.factors.size());
    for (size_t channel = 0; channel < factors.size(); ++channel)
        factors[channel] += scale * other.factors[channel];
    constant += scale * other.constant;
}

DimmerProblem::DimmerProblem(const Scene& scene, const SolveOptions& options)
    : m_scene(scene),
      m_options(options),
      m_inWatts(std::ranges::all_of(scene.lights, [](const Light& light) { return !light.enabled || wattsOf(light); }))
{
    // With ratios alone, nothing speaks for any other light, and the least power would put them all out.
    const bool anyTarget = hasTargets(scene);
    const auto tieOf = [&](const Light& light) {
        return options.tieGroups && !light.group.isEmpty() ? std::pair(light.group, Id{0})
                                                           : std::pair(QString(), light.id);
    };
    std::map<std::pair<QString, Id>, size_t> channels;
    for (const Light& light : scene.lights) {
        const bool inRatio = std::ranges::any_of(
            options.ratios, [&](const LightRatio& ratio) { return ratio.key == light.id || ratio.fill == light.id; });
        if (light.enabled && !isLocked(light) && (anyTarget || inRatio))
            m_channelOf.emplace_back(channels.try_emplace(tieOf(light), channels.size()).first->second);
        else
            m_channelOf.emplace_back();
    }
    m_highest.assign(channels.size(), 1);
    for (size_t i = 0; i < scene.lights.size(); ++i)
        if (const std::optional<size_t> channel = m_channelOf[i])
            m_highest[*channel] = std::max(m_highest[*channel], scene.lights[i].dimmer);
}

double DimmerProblem::fullPowerOf(const Light& light) const
{
    return m_inWatts ? *wattsOf(light) : lumensOf(light);
}

double DimmerProblem::powerOf(const std::vector<Light>& lights) const
{
    double power = 0;
    for (const Light& light : lights)
        power += light.enabled ? light.dimmer * fullPowerOf(light) : 0;
    return power;
}

std::vector<Light> DimmerProblem::allUp() const
{
    return lightsAt(m_highest);
}

std::vector<Light> DimmerProblem::lightsAt(const std::vector<double>& dimmers) const
{
    std::vector<Light> lights = m_scene.lights;
    for (size_t i = 0; i < lights.size(); ++i)
        if (m_channelOf[i])
            lights[i].dimmer = tidyDimmer(dimmers[*m_channelOf[i]], m_highest[*m_channelOf[i]]);
    return lights;
}

std::vector<DimmerProblem::Response> DimmerProblem::responses(const TargetShares& shares, size_t gauge, Id only) const
{
    std::vector<Response> points(shares.gauges()[gauge].places.size(), {std::vector(m_highest.size(), 0.0)});
    for (size_t i = 0; i < m_scene.lights.size(); ++i) {
        Light light = m_scene.lights[i];
        if (!light.enabled || (only != 0 && light.id != only))
            continue;
        const std::optional<size_t> channel = m_channelOf[i];
        light.dimmer = channel ? 1 : light.dimmer;
        const std::vector<double> lux = shares.shareOf(gauge, light);
        for (size_t point = 0; point < lux.size(); ++point)
            (channel ? points[point].factors[*channel] : points[point].constant) += lux[point];
    }
    return points;
}

DimmerProblem::Response DimmerProblem::meanOf(const std::vector<Response>& points, const Gauge& gauge)
{
    const double whole = std::transform_reduce(gauge.places.begin(), gauge.places.end(), 1e-300, std::plus(),
                                               std::mem_fn(&Gauge::Place::weight));
    Response mean;
    for (size_t point = 0; point < points.size(); ++point)
        mean.add(points[point], gauge.places[point].weight / whole);
    return mean;
}

std::optional<std::vector<Light>> DimmerProblem::solve(const TargetShares& shares, const std::vector<Margin>& margins,
                                                       Demand demand) const
{
    Builder builder;
    const auto slackIfAllowed = [&](double penalty) {
        return demand == Demand::Nearest ? std::optional(builder.addSlack(penalty)) : std::nullopt;
    };

    // Even a light that draws nothing, as a sun, should shine no more than it must.
    for (const double highest : m_highest)
        builder.program.variables.push_back({.cost = 1e-6, .high = highest});
    const double fullPower = powerOf(allUp());
    for (size_t i = 0; i < m_scene.lights.size(); ++i)
        if (m_channelOf[i] && fullPower > 0)
            builder.program.variables[*m_channelOf[i]].cost += fullPowerOf(m_scene.lights[i]) / fullPower;

    for (size_t index = 0; index < shares.gauges().size(); ++index) {
        const Gauge& gauge = shares.gauges()[index];
        const Meter& meter = gauge.meter;
        const double uniformity = meter.target.uniformity.value_or(0);
        const double lux = meter.target.lux.value_or(0) > 0 ? *meter.target.lux : uniformity > 0 ? leastLux : 0;
        if (lux == 0)
            continue;
        std::vector<Response> points = responses(shares, index);
        const Response mean = meanOf(points, gauge);
        const Margin& margin = margins[index];
        builder.requireAtLeast(mean, lux * (1 + margin.mean), lux, slackIfAllowed(luxPenalty));
        if (uniformity == 0 || points.size() == 1)
            continue;
        const std::optional<size_t> slack = slackIfAllowed(uniformityPenalty);
        for (size_t point = 0; point < points.size(); ++point) {
            if (gauge.places[point].weight == 0)
                continue;
            points[point].add(mean, -uniformity * (1 + (margin.points.empty() ? 0 : margin.points[point])));
            builder.requireAtLeast(std::move(points[point]), 0, lux, slack);
        }
    }

    for (const LightRatio& ratio : m_options.ratios) {
        const Meter& meter = *findById(m_scene.meters, ratio.meter);
        const size_t gauge = &meter - m_scene.meters.data();
        Response balance = meanOf(responses(shares, gauge, ratio.key), shares.gauges()[gauge]);
        const double unit = std::accumulate(balance.factors.begin(), balance.factors.end(), balance.constant) + 1e-9;
        balance.add(meanOf(responses(shares, gauge, ratio.fill), shares.gauges()[gauge]), -ratio.ratio);
        builder.requireEqual(balance, 0, unit, slackIfAllowed(ratioPenalty));
        for (const auto& [id, penalty] : {std::pair(ratio.key, keyPenalty), std::pair(ratio.fill, fillPenalty)}) {
            const Light* light = findById(m_scene.lights, id);
            const std::optional<size_t> channel = m_channelOf[light - m_scene.lights.data()];
            if (!channel || meter.target.lux)
                continue;
            Response dimmer{std::vector(m_highest.size(), 0.0)};
            dimmer.factors[*channel] = 1;
            builder.requireEqual(dimmer, light->dimmer, 1, builder.addSlack(penalty));
        }
    }

    const std::optional<std::vector<double>> dimmers = builder.program.solve();
    return dimmers ? std::optional(lightsAt(*dimmers)) : std::nullopt;
}

} // namespace lampwright
