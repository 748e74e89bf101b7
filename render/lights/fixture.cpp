#include "render/lights/fixture.h"

#include <utility>

namespace lampwright {
namespace {

using PieceForm = FixturePiece::Form;

// In metres.
constexpr double sunDistance = 1e9;
constexpr double cordRadius = 0.0015;

/// The stretch of a line that lies within a piece, in the space where the piece spans -1 to 1.
struct Chord {
    dvec3 origin;
    dvec3 way;
    double entry = -infinity;
    double exit = infinity;
    dvec3 normal{0};

    /// Returns whether that moved its entry.
    bool cut(double middle, double half)
    {
        exit = std::min(exit, middle + half);
        return std::exchange(entry, std::max(entry, middle - half)) < middle - half;
    }

    void cutToSlab(int axis)
    {
        if (way[axis] == 0) {
            exit = std::abs(origin[axis]) > 1 ? -infinity : exit;
            return;
        }
        dvec3 facing(0);
        facing[axis] = way[axis] > 0 ? -1 : 1;
        if (cut(-origin[axis] / way[axis], 1 / std::abs(way[axis])))
            normal = facing;
    }

    /// To the unit circle or sphere of the axes for which `mask` is 1.
    void cutToRound(const dvec3& mask)
    {
        const double speed = dot(way * mask, way * mask);
        const double middle = speed > 0 ? -dot(origin * mask, way * mask) / speed : 0;
        const dvec3 nearest = (origin + middle * way) * mask;
        const double room = 1 - dot(nearest, nearest);
        if (room <= 0)
            exit = -infinity;
        else if (speed > 0 && cut(middle, std::sqrt(room / speed)))
            normal = (origin + entry * way) * mask;
    }
};

bool shinesBehind(const Photometry& photometry)
{
    const double noise = 0.05 * photometry.flux / (4 * pi);
    for (const double plane : {0, 90, 180, 270})
        for (const double gamma : {120, 150, 180})
            if (photometry.candelaAt(plane, gamma) > noise)
                return true;
    return false;
}

/// A flat face is the front of its housing. Where the file gives that no size, it is a shallow tray with a rim.
FixturePiece housedFace(const Emitter& emitter, PieceForm form, const dvec2& halfOpening)
{
    const auto* profile = std::get_if<distribution::Profile>(&emitter.distribution);
    const Photometry* file = profile ? profile->photometry.get() : nullptr;
    const double width = 2 * std::min(halfOpening.x, halfOpening.y);
    const double glowingHeight = file ? std::max(file->sideHeights.x, file->sideHeights.y) : 0;
    dvec3 size(2.0 * halfOpening + std::min(0.2 * width, 0.03), std::min(0.6 * width, 0.04));
    if (file && distance(file->size, 2.0 * halfOpening) < 1e-4)
        size = mix(size, max(file->housing, dvec3(file->size, 0)), greaterThan(file->housing, dvec3(0)));
    if (glowingHeight > 0)
        size = {2.0 * halfOpening, std::max(file->housing.z, glowingHeight)};
    const Aim& aim = emitter.aim;
    return {.form = form,
            .centre = emitter.position + (glowingHeight - size.z) / 2 * aim.direction,
            .axes = {aim.across, aim.up, aim.direction},
            .halfSize = size / 2.0,
            .halfOpening = halfOpening,
            .glowingHeight = glowingHeight,
            .glowsBehind = file && shinesBehind(*file)};
}

FixturePiece glowingPieceOf(const Emitter& emitter)
{
    const Aim& aim = emitter.aim;
    return match(
        emitter.body,
        [&](const body::Distant& disc) {
            return FixturePiece{PieceForm::Ball, -sunDistance * aim.direction, dmat3(1),
                                dvec3(sunDistance * std::sin(std::atan(double{disc.tangent})))};
        },
        [&](const body::Sphere& bulb) {
            return FixturePiece{PieceForm::Ball, emitter.position, dmat3(1), dvec3(bulb.radius)};
        },
        [&](const body::Rectangle& face) { return housedFace(emitter, PieceForm::Box, face.halfSize); },
        [&](const body::Disc& face) { return housedFace(emitter, PieceForm::Drum, face.halfSize); },
        [&](const body::Tube& tube) {
            return FixturePiece{.form = PieceForm::Drum,
                                .centre = emitter.position,
                                .axes = {aim.up, aim.direction, aim.across},
                                .halfSize = {tube.radius, tube.radius, tube.halfLength},
                                .glowingHeight = 2.0 * tube.halfLength};
        });
}

/// One cord from the middle, or one near each end of a long fixture.
void addCords(std::vector<FixturePiece>& pieces, double top)
{
    const FixturePiece hung = pieces.front();
    const int longest = hung.longestAxis();
    const dvec3 reach = 0.8 * hung.halfSize[longest] * hung.axes[longest];
    const bool isLong = hung.form != PieceForm::Ball && length(onPlan(reach)) > 0.2;
    for (const dvec3& offset : isLong ? std::vector{-reach, reach} : std::vector{dvec3(0)}) {
        const dvec3 foot = hung.centre + offset;
        if (const double half = (top - foot.y) / 2; half > 0)
            pieces.push_back({.form = PieceForm::Drum,
                              .centre = foot + dvec3(0, half, 0),
                              .axes = aimOf({0, 1, 0}).axes(),
                              .halfSize = {cordRadius, cordRadius, half},
                              .tone = 0.1});
    }
}

} // namespace

int FixturePiece::longestAxis() const
{
    return halfSize.z > std::max(halfSize.x, halfSize.y) ? 2 : halfSize.y > halfSize.x ? 1 : 0;
}

std::optional<FixturePiece::Entry> FixturePiece::entryOf(const Ray& ray) const
{
    Chord chord{(ray.origin - centre) * axes / halfSize, ray.direction * axes / halfSize};
    if (form == Form::Box) {
        chord.cutToSlab(0);
        chord.cutToSlab(1);
    } else {
        chord.cutToRound({1, 1, form == Form::Ball ? 1 : 0});
    }
    if (form != Form::Ball)
        chord.cutToSlab(2);
    if (chord.entry >= chord.exit || chord.entry < 1e-6)
        return {};

    const dvec3 point = (chord.origin + chord.entry * chord.way) * halfSize;
    bool glows = form == Form::Ball;
    if (!glows && chord.normal.z == 0) {
        glows = glowingHeight > 0 && point.z >= halfSize.z - glowingHeight;
    } else if (!glows && halfOpening.x > 0 && (chord.normal.z > 0 || glowsBehind)) {
        const dvec2 outwards = abs(dvec2(point)) / halfOpening;
        glows = (form == Form::Drum ? dot(outwards, outwards) : std::max(outwards.x, outwards.y)) <= 1;
    }
    return Entry{chord.entry, normalize(axes * (chord.normal / halfSize)), glows};
}

double FixturePiece::glowingArea(const dvec3& towardsEye) const
{
    if (form == Form::Ball)
        return pi * halfSize.x * halfSize.x;
    const dvec3 local = towardsEye * axes;
    const double face = local.z > 0 || glowsBehind ? halfOpening.x * halfOpening.y * std::abs(local.z) : 0;
    const dvec2 sides = 2 * glowingHeight * abs(dvec2(halfSize.y * local.x, halfSize.x * local.y));
    return form == Form::Drum ? pi * face + length(sides) : 4 * face + sides.x + sides.y;
}

vec3 Fixture::luminance(const dvec3& towardsEye) const
{
    const dvec3 candela = emitter.isDistant() ? dvec3(sunDistance * sunDistance)
                                              : dvec3(emitter.intensity(vec3(towardsEye) * emitter.axes));
    return candela / std::max(pieces.front().glowingArea(towardsEye), 1e-12);
}

Fixture fixtureOf(const Light& light, const std::vector<Room>& rooms)
{
    Fixture fixture{emitterOf(light)};
    const FixturePiece glowing = glowingPieceOf(fixture.emitter);
    if (!all(greaterThan(glowing.halfSize, dvec3(0))))
        return fixture;
    fixture.pieces = {glowing};
    if (fixture.emitter.isDistant())
        return fixture;
    if (const Room* room = roomAt(rooms, light.position))
        fixture.ceiling = room->ceiling();
    if (light.mount != Fixing::Pendant)
        return fixture;
    const auto* profile = std::get_if<distribution::Profile>(&fixture.emitter.distribution);
    if (fixture.ceiling)
        addCords(fixture.pieces, *fixture.ceiling);
    else if (profile && profile->photometry->suspension > 0)
        addCords(fixture.pieces, light.position.y + profile->photometry->drop);
    return fixture;
}

} // namespace lampwright
