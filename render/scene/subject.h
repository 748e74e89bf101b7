#pragma once

#include "render/scene/picture.h"
#include "render/scene/scene.h"

// A light, or a board such as a reflector, can be locked on a subject: a point, which moves with the object that it
// `follows`. A board that `catches` a light faces half way between that and the subject, as a mirror would.

namespace lampwright {

/// Nothing unless it is locked.
std::optional<dvec3> subjectOf(const Light& light);
std::optional<dvec3> subjectOf(const Object& object);

/// A plane's: it faces along its own +Y, and its width lies along its own X.
Aim facingOf(const Object& object);
void setFacing(Object& object, const Aim& aim);

/// Turns it to its subject, if it has one, and keeps its roll.
void faceSubject(Light& light);
void faceSubject(Object& object, const std::vector<Light>& lights);

/// Gives it a new subject, on the object of that name or on none. It is not turned.
template <typename Item>
void lockOn(Item& item, const dvec3& point, const QString& object = {})
{
    item.subject = point;
    item.follows = object;
}

/// Empty for any other id, such as a room's.
QString objectName(const Scene& scene, Id object);

/// Where something stands, as seen from its subject.
struct Stand {
    double angle = 0;     ///< Degrees round it: 0 is in front, along +Z, and 90 is +X, the right as seen from there.
    double elevation = 0; ///< Degrees.
    double distance = 0;

    double height() const { return distance * std::sin(glm::radians(elevation)); }
};

Stand standOf(const dvec3& position, const dvec3& subject);
dvec3 positionAt(const Stand& stand, const dvec3& subject);

/// How far `across` is turned from level, in degrees, clockwise as seen along the aim. Straight up or down, from +X.
double rollDegreesOf(const Aim& aim);
dvec3 acrossAtRoll(const dvec3& direction, double degrees);

/// After an edit: what is locked and has been moved is aimed again, and what has been turned away by hand is let go.
void keepAims(Scene& scene, const Scene& before);

/// After an edit: subjects move with their objects, and names that link items follow a renaming. This reaches into
/// cues, looks and variants.
void followLinks(Scene& scene, const Scene& before);

/// The scene's lights with `only` looked up. False colour shows lux, and like the meters it ignores that.
std::vector<Light> pictureLights(const Scene& scene, View view);

} // namespace lampwright
