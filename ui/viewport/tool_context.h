#pragma once

#include "render/design/surface_finder.h"
#include "ui/document.h"

#include <map>

namespace lampwright {

/// The point that a light shines at, and how far away it stands.
struct LightFocus {
    dvec3 target{0};
    double distance = 1;
};

/// The scene as tools see it: through one camera, with its surfaces. Cheap to copy.
struct ToolContext {
    Document& document;
    const Scene& scene;
    const SurfaceFinder& surfaces;
    /// Where lights were last pointed. A project holds no such thing, yet a sun needs a place and a bulb a subject.
    std::map<Id, LightFocus>& lastTargets;
    Camera camera;
    Projection projection;             ///< Of that camera, in logical pixels.
    bool symbols = true;               ///< Whether lights that are not selected show.
    dvec2 storey{-infinity, infinity}; ///< See storeyHeights().

    bool isOnStorey(double height) const { return height >= storey.x && height < storey.y; }
    bool isSelected(Id id) const { return document.isSelected(id); }
    /// In the order picked.
    std::vector<Light> selectedLights() const;
    /// The light that was picked last, or null.
    const Light* activeLight() const;

    /// Of unit length.
    dvec3 towardsEye(const dvec3& point) const;
    /// The width of a pixel at that point, in metres.
    double pixelSizeAt(const dvec3& point) const;
    std::optional<Pick> surfaceAt(const dvec2& pixel) const { return surfaces.pick(projection.sightThrough(pixel)); }
    /// The surface there, or else the ground, or else the point as deep as the camera's target.
    dvec3 pointAt(const dvec2& pixel) const;
    /// The point under the pixel that is as deep as `reference`.
    dvec3 pointBeside(const dvec3& reference, const dvec2& pixel) const;

    /// An aimed light's target is its subject, or else the first surface on its axis.
    LightFocus focusOf(const Light& light) const;
    /// Where its symbol is drawn: its position, or for a sun a point up its axis.
    dvec3 placeOf(const Light& light) const;
    /// Notes that the light now shines at `target`. A sun's symbol then stands `distance` from there.
    void remember(const Light& light, const dvec3& target, double distance) const;
    /// A locked light takes `target` as its subject, and follows that object, if it is one.
    void moveSubject(Light& light, const dvec3& target, Id object) const;
};

/// Where the ray meets the plane; nothing where it runs along it or, unless `bothWays`, away from it.
std::optional<dvec3> planeCrossing(const Ray& ray, const dvec3& point, const dvec3& normal, bool bothWays = false);

/// An object's bounds before its scale, rotation and position.
Box localBoundsOf(Object object);

} // namespace lampwright
