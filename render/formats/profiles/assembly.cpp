#include "render/formats/profiles/assembly.h"

#include "render/formats/profiles/table.h"

#include <glm/gtc/quaternion.hpp>

#include <set>

namespace lampwright {
namespace {

dmat3 turnAboutAxis(int axis, double degrees)
{
    return glm::mat3_cast(glm::angleAxis(glm::radians(degrees), dmat3(1)[axis]));
}

dmat3 seatTurnOf(const Outlet& outlet)
{
    return outlet.seat ? outlet.seat->turn : dmat3(1);
}

dmat3 tableTurnOf(const Outlet& outlet)
{
    return seatTurnOf(outlet) * turnOfAngles(outlet.angles) * turnAboutAxis(2, outlet.roll);
}

bool keepsVertical(const dmat3& turn)
{
    return std::abs(turn[2].z) > 1 - 1e-9;
}

double outletFlux(const Outlet& outlet)
{
    return outlet.gain * outlet.table->flux;
}

dvec3 directionAtAngles(double plane, double gamma)
{
    const dvec2 angles = glm::radians(dvec2(plane, gamma));
    return {std::sin(angles.y) * dvec2(std::cos(angles.x), std::sin(angles.x)), -std::cos(angles.y)};
}

double turnedCandela(const Photometry& table, const dmat3& turn, const dvec3& direction)
{
    const dvec3 own = direction * turn;
    // Rounded, so that the table's last angle is not missed by a hair.
    const double gamma = std::round(glm::degrees(std::atan2(std::hypot(own.x, own.y), -own.z)) * 1e6) / 1e6;
    return table.candelaAt(glm::degrees(std::atan2(own.y, own.x)), gamma);
}

/// GLDF states neither the order of an emitter's three rotations nor the sense of the one about gamma 0.
bool isTurnInDoubt(const Outlet& outlet, const dmat3& frame)
{
    if (outlet.angles == dvec3(0) && outlet.roll == 0)
        return false;
    const dmat3 ours = frame * tableTurnOf(outlet);
    const dmat3 other = frame * seatTurnOf(outlet) * turnAboutAxis(0, outlet.angles.x) *
                        turnAboutAxis(1, outlet.angles.y) * turnAboutAxis(2, outlet.angles.z - outlet.roll);
    double moved = 0;
    double all = 0;
    for (int plane = 0; plane < 360; plane += 10) {
        for (int gamma = 1; gamma < 180; gamma += 2) {
            const dvec3 direction = ours * directionAtAngles(plane, gamma);
            const double weight = std::sin(glm::radians(static_cast<double>(gamma)));
            const double candela = outlet.table->candelaAt(plane, gamma);
            moved += weight * std::abs(candela - turnedCandela(*outlet.table, other, direction));
            all += weight * candela;
        }
    }
    return moved > 0.01 * all;
}

/// The sum of the turned tables, sampled anew and scaled to keep its flux.
Photometry summedTable(const std::vector<Outlet>& outlets, const dmat3& frame, double flux)
{
    std::set<double> gammas;
    for (int gamma = 0; gamma <= 180; ++gamma)
        gammas.insert(gamma);
    int planes = 144;
    for (const Outlet& outlet : outlets) {
        const dmat3 turn = tableTurnOf(outlet);
        if (!keepsVertical(turn))
            planes = 360;
        for (const double gamma : outlet.table->gammas)
            gammas.insert(std::round(4 * (turn[2].z < 0 ? 180 - gamma : gamma)) / 4);
    }
    Photometry sum{.gammas = {gammas.begin(), gammas.end()}};
    std::vector<dvec3> directions;
    for (int plane = 0; plane <= planes; ++plane) {
        sum.planes.push_back(360.0 * plane / planes);
        for (const double gamma : gammas)
            directions.push_back(directionAtAngles(sum.planes.back(), gamma));
    }
    sum.candela.resize(directions.size());
    for (const Outlet& outlet : outlets) {
        const dmat3 turn = frame * tableTurnOf(outlet);
        for (size_t i = 0; i < directions.size(); ++i)
            sum.candela[i] += outlet.gain * turnedCandela(*outlet.table, turn, directions[i]);
    }
    const double sampled = sum.integral();
    for (double& candela : sum.candela)
        candela *= sampled > 0 ? flux / sampled : 0;
    return sum;
}

struct OutletOpening {
    Box bounds;
    bool isRound = false;
};

OutletOpening openingOf(const Outlet& outlet, const dmat3& frame)
{
    const Seat seat = outlet.seat.value_or(Seat{.position = {0, 0, -outlet.table->drop}});
    const bool isStated = seat.size != dvec2(0);
    const dvec2 half = abs(isStated ? seat.size : outlet.table->size) / 2.0;
    const bool isRound = isStated ? seat.isRound : outlet.table->isRound;
    const dmat3 turn = frame * (isStated ? seat.turn : tableTurnOf(outlet));
    const dvec3 x = half.x * turn[0];
    const dvec3 y = half.y * turn[1];
    const dvec3 reach = isRound ? sqrt(x * x + y * y) : abs(x) + abs(y);
    return {{frame * seat.position - reach, frame * seat.position + reach}, isRound};
}

/// Whether they are pieces of one evenly bright face, as the modules of a long luminaire are.
bool formOneFace(const std::vector<Outlet>& outlets, const dmat3& frame, const Box& whole, double flux)
{
    const auto areaOf = [](const Box& box) { return box.size().x * box.size().y; };
    return std::ranges::all_of(outlets, [&](const Outlet& outlet) {
        const double share = areaOf(openingOf(outlet, frame).bounds) / areaOf(whole);
        return std::abs(share * flux / outletFlux(outlet) - 1) < 0.15;
    });
}

void takeOpening(Photometry& whole, const std::vector<Outlet>& outlets, const dmat3& frame, double flux)
{
    constexpr double together = 0.1; // Metres.
    Box span;
    Box middles;
    whole.isRound = true;
    for (const Outlet& outlet : outlets) {
        const auto [bounds, isRound] = openingOf(outlet, frame);
        span.include(bounds);
        middles.include(bounds.centre());
        whole.isRound = whole.isRound && isRound;
    }
    const dvec3 apart = middles.size();
    whole.size = round(1e6 * dvec2(span.size())) / 1e6;
    whole.isRound = whole.isRound && length(dvec2(apart)) < together;
    whole.sideHeights = outlets.front().table->sideHeights;
    if (outlets.size() == 1 && whole.size == outlets.front().table->size)
        whole.housing = outlets.front().table->housing;
    whole.drop = std::max(-middles.centre().z, 0.0);
    if (length(apart) > together && (apart.z > together || !formOneFace(outlets, frame, span, flux)))
        whole.gaps.push_back(
            {QString("Its %1 emitters lie up to %2 m apart, but shine as one from the area that they span.")
                 .arg(outlets.size())
                 .arg(length(apart), 0, 'f', 2)});
}

/// Watts add up, temperatures mix in mireds, and the worst colour rendering counts. One unknown makes the whole
/// unknown.
void takeRatings(Photometry& whole, const std::vector<Outlet>& outlets, double flux)
{
    const auto least = [&](double Outlet::* figure) { return std::ranges::min(outlets, {}, figure).*figure; };
    const bool hasWatts = least(&Outlet::watts) > 0;
    const bool hasTemperature = least(&Outlet::temperature) > 0;
    double reciprocal = 0;
    for (const Outlet& outlet : outlets) {
        whole.watts += hasWatts ? outlet.watts : 0;
        reciprocal += hasTemperature ? outletFlux(outlet) / flux / outlet.temperature : 0;
    }
    whole.temperature = reciprocal > 0 ? std::round(1 / reciprocal) : 0;
    whole.cri = least(&Outlet::cri);
}

} // namespace

dmat3 turnOfAngles(const dvec3& degrees)
{
    return turnAboutAxis(2, degrees.z) * turnAboutAxis(0, degrees.x) * turnAboutAxis(1, degrees.y);
}

Photometry assembled(std::vector<Outlet> outlets)
{
    Outlet& first = outlets.front();
    if (outlets.size() == 1 && first.seat && first.seat->isAdjustable)
        first.seat->turn = dmat3(1); // The light's aim stands for that of a lone head.
    // Where the first table hangs as measured, its own C0 stays the luminaire's.
    const dmat3 firstTurn = tableTurnOf(first);
    const bool hangsAsMeasured = keepsVertical(firstTurn) && firstTurn[2].z > 0;
    const dmat3 frame = hangsAsMeasured ? transpose(firstTurn) : dmat3(1);
    const bool isOneTable = hangsAsMeasured && std::ranges::all_of(outlets, [&](const Outlet& outlet) {
                                return outlet.table == first.table && tableTurnOf(outlet) == firstTurn;
                            });
    double flux = 0;
    for (const Outlet& outlet : outlets)
        flux += outletFlux(outlet);

    Photometry whole;
    if (isOneTable) {
        whole = {first.table->planes, first.table->gammas, first.table->candela};
        for (double& candela : whole.candela)
            candela *= flux / first.table->flux;
    } else {
        whole = summedTable(outlets, frame, flux);
        if (std::ranges::any_of(outlets, [&](const Outlet& outlet) { return isTurnInDoubt(outlet, frame); }))
            whole.gaps.push_back(
                {"The rotation of its photometry can be read in more than one way; check its polar curves."});
    }
    takeOpening(whole, outlets, frame, flux);
    takeRatings(whole, outlets, flux);
    finishTable(whole);
    return whole;
}

} // namespace lampwright
