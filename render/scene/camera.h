#pragma once

#include "render/scene/geometry.h"
#include "render/scene/item.h"

namespace lampwright {

struct Camera {
    dvec3 position{0, 2, 5};
    dvec3 target{0};
    dvec3 up{0, 1, 0};
    double fov = 45;                    ///< Vertical, in degrees.
    bool orthographic = false;          ///< Parallel rays, showing what `fov` would at the target's distance.
    std::optional<double> exposure;     ///< EV100; absent, it is metered from the picture.
    std::optional<double> whiteBalance; ///< The temperature, in kelvin, that is shown as white.
    /// A point of a plane that faces `cutFaces`. From that side, only what lies behind it is seen. Light is not
    /// changed.
    std::optional<dvec3> cut;
    dvec3 cutFaces{0, 1, 0};
    // Only a shot's view has a lens. It is not saved.
    std::optional<double> focus;   ///< The depth that is sharp; absent, all is.
    double lensRadius = 0;         ///< Of the opening, in metres.
    std::optional<double> shutter; ///< In seconds, where it is stated. A flash fires once in it.
    UnknownKeys unknown;

    bool operator==(const Camera&) const = default;
};

/// `camera` moved along its line of sight until `box` fills a picture of that width to height.
Camera framed(Camera camera, const Box& box, double aspect = 16.0 / 9);

/// `camera` turned about its target by `degrees` round `axis`.
Camera orbited(Camera camera, double degrees, const dvec3& axis = {0, 1, 0});

/// Maps between world space and a picture, in pixels from its top left corner. Pixel centres are at halves.
struct Projection {
    Projection(const Camera& camera, const dvec2& pictureSize);

    dvec3 eye;
    Aim aim;
    dvec2 size;
    bool orthographic;
    dvec2 halfExtent; ///< Half the view's width and height: at depth 1, or at any depth where orthographic.
    /// Where the camera is before a cut: the plane whose value is above 0 for the points that are seen.
    std::optional<dvec4> cut;

    /// From the eye.
    Ray rayThrough(const dvec2& pixel) const;
    /// How far along such a ray the cut is passed.
    double hiddenLength(const Ray& ray) const;
    /// The same ray from there on: it meets what the pixel shows.
    Ray sightThrough(const dvec2& pixel) const;
    /// Nothing for a point behind a perspective camera.
    std::optional<dvec2> pixelOf(const dvec3& point) const;
    /// Whether the point falls within the picture, widened by `margin` pixels.
    bool shows(const dvec3& point, double margin = 0) const;
    double depthOf(const dvec3& point) const { return dot(point - eye, aim.direction); }
    /// The width of one pixel at `depth`, in metres.
    double pixelSize(double depth) const { return 2 * halfExtent.y / size.y * (orthographic ? 1 : depth); }
    /// World to camera space: X right, Y up, looking along -Z.
    dmat4 view() const;

    bool operator==(const Projection&) const = default;
};

} // namespace lampwright
