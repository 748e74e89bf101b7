#pragma once

#include "render/scene/property_row.h"
#include "render/scene/rounding.h"
#include "render/scene/subject.h"

// The panel's other ways to state where a light or a board stands and how it is turned.

namespace lampwright {

template <typename Owner>
bool hasSubject(const Owner& owner)
{
    return subjectOf(owner).has_value();
}

/// In place of `across`.
template <typename Owner>
Property<Owner> rollRow(const std::function<bool(const Owner&)>& appliesTo)
{
    const auto aim = [](const Owner& owner) {
        if constexpr (std::is_same_v<Owner, Object>)
            return facingOf(owner);
        else
            return aimOf(owner.direction, owner.across);
    };
    return {{"roll",
             "Roll",
             PropertyKind::Number,
             "°",
             {},
             "Turns it about its aim, clockwise as seen from behind. 0 is level."},
            [aim](const Owner& owner) { return roundedToStep(rollDegreesOf(aim(owner)), 1e-3); },
            [aim](Owner& owner, const Value& value) {
                const dvec3 across = acrossAtRoll(aim(owner).direction, std::get<double>(value));
                if constexpr (std::is_same_v<Owner, Object>)
                    setFacing(owner, aimOf(aim(owner).direction, across));
                else
                    owner.across = across;
            },
            appliesTo};
}

/// Its position, as seen from its subject.
template <typename Owner>
std::vector<Property<Owner>> standRows()
{
    const auto row = [](const PropertyInfo& info, double (*get)(const Stand&), void (*set)(Stand&, double)) {
        const auto stand = [](const Owner& owner) { return standOf(owner.position, owner.subject.value_or(dvec3(0))); };
        return Property<Owner>{info, [=](const Owner& owner) { return roundedToStep(get(stand(owner)), 1e-6); },
                               [=](Owner& owner, const Value& value) {
                                   Stand changed = stand(owner);
                                   set(changed, std::get<double>(value));
                                   if (owner.subject)
                                       owner.position = positionAt(changed, *owner.subject);
                               },
                               hasSubject<Owner>};
    };
    using enum PropertyKind;
    return {
        row(
            {"angle", "Angle", Number, "°", {}, "Round the subject: 0 is in front, along +Z, and 90° to the right."},
            [](const Stand& stand) { return stand.angle; }, [](Stand& stand, double to) { stand.angle = to; }),
        row(
            {"rise", "Above", Number, "m", {}, "Its height over the subject. Its stand stays where it is."},
            [](const Stand& stand) { return stand.height(); },
            [](Stand& stand, double to) {
                const double level = stand.distance * std::cos(glm::radians(stand.elevation));
                stand = {stand.angle, glm::degrees(std::atan2(to, level)), std::hypot(to, level)};
            }),
        row(
            {"tilt", "Tilt", Number, "°", {-90, 90}, "How steeply it looks down. Its distance stays."},
            [](const Stand& stand) { return stand.elevation; }, [](Stand& stand, double to) { stand.elevation = to; }),
        row(
            {"distance", "Distance", Number, "m", positiveRange, "From the subject, in a straight line."},
            [](const Stand& stand) { return stand.distance; }, [](Stand& stand, double to) { stand.distance = to; })};
}

} // namespace lampwright
