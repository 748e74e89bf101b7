#include "render/raster/light_form.h"

#include "render/lights/opening_sum.h"

namespace lampwright {

LightForm::LightForm(const Emitter& emitter)
{
    match(
        emitter.body,
        [&](const body::Distant& distant) {
            isDistant = true;
            isSized = distant.tangent > 0;
        },
        [&](const body::Sphere& sphere) { isSized = sphere.radius > 0; },
        [&](const body::Rectangle&) { isFace = true; }, [&](const body::Disc&) { isFace = isRound = true; },
        [&](const body::Tube&) { isFace = isTube = true; });
    match(
        emitter.distribution, [&](const distribution::Even&) { isEven = true; },
        [&](const distribution::Cone& cone) {
            hasCone = true;
            hasGobo = cone.gobo != nullptr;
        },
        [&](const distribution::Spread& spread) { (spread.isNarrow() ? isNarrow : isDiffuser) = true; },
        [&](const distribution::Parallel&) { isParallel = true; }, [](const distribution::Sky&) {},
        [&](const distribution::Profile&) { hasProfile = true; });
    if (const Baffle* baffle = baffleIn(emitter.distribution)) {
        hasGrid = baffle->gridDepth > 0;
        hasDoors = baffle->hasDoors;
    }
    hasImage = emitter.image != nullptr;
    isPatchy = hasImage && !emitter.image->isOutlineOnly();
    isLimited = emitter.only.has_value();
}

std::vector<Switch> LightForm::switches() const
{
    return {{"isDistant", isDistant},   {"isSized", isSized},       {"isFace", isFace},      {"isRound", isRound},
            {"isTube", isTube},         {"hasCone", hasCone},       {"hasGobo", hasGobo},    {"isNarrow", isNarrow},
            {"isParallel", isParallel}, {"hasProfile", hasProfile}, {"hasGrid", hasGrid},    {"hasDoors", hasDoors},
            {"hasImage", hasImage},     {"isPatchy", isPatchy},     {"isLimited", isLimited}};
}

LightValues::LightValues(const Emitter& emitter, bool refined)
{
    match(
        emitter.distribution, [](const distribution::Even&) {},
        [&](const distribution::Cone& cone) {
            shape = {cone.innerVersine, cone.outerVersine, cone.exponent, cone.goboHalfWidth};
            gobo = cone.gobo;
        },
        [&](const distribution::Spread& spread) { shape = {spread.sine, spread.cosine, 0, 0}; },
        [](const distribution::Parallel&) {}, [](const distribution::Sky&) {},
        [&](const distribution::Profile& profile) {
            photometry = profile.photometry;
            cellAngle = refined ? refinedCellAngle(profile) : 0.25F * std::sqrt(profile.detail());
            shape = {radians(vec2(photometry->gammas.front() - 1e-3, photometry->gammas.back() + 1e-3)), cellAngle, 0};
        });
    body = match(
        emitter.body, [](const body::Distant& distant) { return vec2(distant.tangent, 0); },
        [&](const body::Sphere& sphere) { return vec2(sphere.radius, emitter.inverseRange); },
        [](const body::Rectangle& rectangle) { return rectangle.halfSize; },
        [](const body::Disc& disc) { return disc.halfSize; },
        [&](const body::Tube& tube) {
            shape.z = tube.halfArc;
            return vec2(tube.halfLength, tube.radius);
        });
}

} // namespace lampwright
