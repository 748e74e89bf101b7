#include "render/design/daylight/lamp_energy.h"

#include "render/design/linear_program.h"
#include "render/scene/limits.h"

#include <map>
#include <numeric>

namespace lampwright {
namespace {

/// The power rises smoothly with the lack of daylight, so this many hours, evenly spread by that, stand for all.
constexpr size_t solvedHours = 256;

/// The lamps' dimmers as a linear program. As in the solver, a group has one dimmer, and a locked lamp stays as it is.
class TopUp {
public:
    TopUp(std::span<const Gauge> gauges, const std::vector<Light>& lamps, const MeterShares& shares) : m_gauges(gauges)
    {
        std::map<std::pair<QString, Id>, size_t> channels;
        for (Light lamp : lamps) {
            const bool isOwn = lamp.group.isEmpty() || isLocked(lamp);
            const size_t channel =
                channels
                    .try_emplace(isOwn ? std::pair(QString(), lamp.id) : std::pair(lamp.group, Id{0}), channels.size())
                    .first->second;
            m_program.variables.resize(channels.size(), {.high = 1});
            LinearProgram::Variable& dimmer = m_program.variables[channel];
            dimmer.cost += *wattsOf(lamp);
            dimmer.high = std::max(dimmer.high, lamp.dimmer);
            if (isLocked(lamp))
                dimmer.low = dimmer.high = lamp.dimmer;

            lamp.dimmer = 1;
            const std::vector<double> parts =
                partsMet([&](size_t gauge) { return shares.shareAt(gauges[gauge].meter.id, lamp); });
            m_program.constraints.resize(parts.size());
            for (size_t row = 0; row < parts.size(); ++row) {
                m_program.constraints[row].factors.resize(channels.size());
                m_program.constraints[row].factors[channel] += parts[row];
            }
        }
        for (const LinearProgram::Constraint& row : m_program.constraints)
            m_mostParts.push_back(std::inner_product(
                row.factors.begin(), row.factors.end(), m_program.variables.begin(), 0.0, std::plus(),
                [](double factor, const LinearProgram::Variable& dimmer) { return factor * dimmer.high; }));
    }

    /// Of the demand that the lamps meet least, with all of them up.
    double leastPartMet() const { return std::ranges::min(m_mostParts); }

    /// `daylight` is at the gauges' sensors in turn. What the lamps cannot reach, they come as near to as they can.
    double wattsWith(std::span<const double> daylight)
    {
        const std::vector<double> parts = partsMet([&](size_t index) {
            const Gauge& gauge = m_gauges[index];
            std::vector<double> lux(gauge.places.size());
            for (size_t place = 0; place < lux.size(); ++place)
                if (gauge.places[place].weight > 0)
                    lux[place] = std::exchange(daylight, daylight.subspan(1)).front();
            return lux;
        });
        for (size_t row = 0; row < parts.size(); ++row)
            m_program.constraints[row].low = std::min(1 - parts[row], m_mostParts[row] - 1e-7);
        const std::optional<std::vector<double>> dimmers = m_program.solve();
        double watts = 0;
        for (size_t i = 0; i < m_program.variables.size(); ++i)
            watts += m_program.variables[i].cost * (dimmers ? (*dimmers)[i] : m_program.variables[i].high);
        return watts;
    }

private:
    /// The part of each demand that some light meets. `luxOn` is asked for each gauge in turn, for that at its places.
    std::vector<double> partsMet(const std::function<std::vector<double>(size_t gauge)>& luxOn) const
    {
        std::vector<double> parts;
        for (size_t index = 0; index < m_gauges.size(); ++index) {
            const Gauge& gauge = m_gauges[index];
            const std::vector<double> lux = luxOn(index);
            const double mean = gauge.meter.target.lux.value_or(0);
            const double least = mean * gauge.meter.target.uniformity.value_or(0);
            if (mean > 0)
                parts.push_back(gauge.meanOf(lux) / mean);
            for (size_t place = 0; least > 0 && place < lux.size(); ++place)
                if (gauge.places[place].weight > 0)
                    parts.push_back(lux[place] / least);
        }
        return parts;
    }

    std::span<const Gauge> m_gauges;
    LinearProgram m_program;
    std::vector<double> m_mostParts;
};

/// The working hours in which daylight misses a target, the darkest first.
std::vector<int> lampHoursOf(const DaylitGauges& daylit)
{
    std::vector<std::pair<double, int>> lacking;
    for (int hour = 0; hour < hoursInYear; ++hour) {
        double part = 1;
        for (size_t i = 0; i < daylit.gauges.size() && isWorkingHour(hour); ++i) {
            const MeterTarget& target = daylit.gauges[i].meter.target;
            if (target.lux > 0)
                part = std::min(part, daylit.hourly[i].mean[hour] / *target.lux);
            if (target.lux > 0 && target.uniformity > 0)
                part = std::min(part, daylit.hourly[i].least[hour] / (*target.lux * *target.uniformity));
        }
        if (part < 1)
            lacking.emplace_back(part, hour);
    }
    std::ranges::sort(lacking);
    std::vector<int> hours(lacking.size());
    std::ranges::transform(lacking, hours.begin(), &std::pair<double, int>::second);
    return hours;
}

} // namespace

LampEnergy lampEnergyOf(const DaylitGauges& daylit, const Scene& lamps, MeterShares& kept, const Progress& progress)
{
    const std::vector<int> hours = lampHoursOf(daylit);
    LampEnergy energy{.lampHours = static_cast<int>(hours.size())};
    size_t sensors = 0;
    for (const Gauge& gauge : daylit.gauges)
        sensors += gauge.sensors.size();
    if (lamps.lights.empty())
        energy.remark = "no lamp is on there";
    else if (!std::ranges::all_of(lamps.lights, [](const Light& lamp) { return wattsOf(lamp).has_value(); }))
        energy.remark = "a lamp there states no watts";
    else if (sensors * lamps.lights.size() > limits::meterShares)
        energy.remark = "it has too many lamps and points to solve for";
    if (!energy.remark.isEmpty())
        return energy;

    kept.update(lamps, {daylit.gauges.begin(), daylit.gauges.end()});
    kept.settle(progress.stage(0, 0.6));
    energy.isSettled = std::ranges::all_of(kept.readings(), &MeterReading::settled);
    TopUp topUp(daylit.gauges, lamps.lights, kept);
    if (topUp.leastPartMet() < 0.98)
        energy.remark = "at night its lamps miss the targets even when all are up";

    const std::vector<double> night(sensors);
    const double kilohours = workingHours / 1000.0;
    const double hoursNeeded = energy.lampHours;
    LampEnergy::KilowattHours& kwh = energy.kwh.emplace(LampEnergy::KilowattHours());
    for (const Light& lamp : lamps.lights)
        kwh.asSet += kilohours * lamp.dimmer * *wattsOf(lamp);
    kwh.undimmed = kilohours * topUp.wattsWith(night);
    // Locked lamps burn in the other hours too.
    kwh.dimmed = (kilohours - hoursNeeded / 1000) * topUp.wattsWith(std::vector(sensors, 1e30));
    const size_t count = std::min(hours.size(), solvedHours);
    for (size_t i = 0; i < count; ++i) {
        progress.report(0.6 + 0.4 * static_cast<double>(i) / static_cast<double>(count));
        const PatchedSky* sky = daylit.year.skyAt(hours[(2 * i + 1) * hours.size() / (2 * count)]);
        kwh.dimmed += topUp.wattsWith(sky ? daylit.shares.luxUnder(*sky) : night) * hoursNeeded /
                      (1000 * static_cast<double>(count));
    }
    return energy;
}

} // namespace lampwright
