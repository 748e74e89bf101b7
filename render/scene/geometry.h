#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <numbers>
#include <optional>

namespace lampwright {

using glm::dmat3;
using glm::dmat4;
using glm::dvec2;
using glm::dvec3;
using glm::dvec4;
using glm::ivec2;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr double pi = std::numbers::pi;
inline constexpr double infinity = std::numeric_limits<double>::infinity();

template <typename T>
T largestOf(const glm::vec<3, T>& vector)
{
    return std::max({vector.x, vector.y, vector.z});
}

/// An axis-aligned box; empty until it includes something.
struct Box {
    dvec3 min{infinity};
    dvec3 max{-infinity};

    bool isEmpty() const { return min.x > max.x; }
    dvec3 centre() const { return isEmpty() ? dvec3(0) : (min + max) / 2.0; }
    dvec3 size() const { return isEmpty() ? dvec3(0) : max - min; }
    double radius() const { return length(size()) / 2; }
    bool meets(const Box& other) const
    {
        return all(lessThanEqual(min, other.max)) && all(lessThanEqual(other.min, max));
    }
    void include(const dvec3& point);
    void include(const Box& other);
    std::array<dvec3, 8> corners() const;
    Box transformed(const dmat4& transform) const;
    bool operator==(const Box&) const = default;
};

/// A half line in world space. `direction` has unit length.
struct Ray {
    dvec3 origin{0};
    dvec3 direction{0, 0, -1};

    dvec3 at(double distance) const { return origin + distance * direction; }
};

/// The unit axes of anything aimed. Looking along `direction`, `across` points right and `up` points up.
struct Aim {
    dvec3 direction{0, -1, 0};
    dvec3 across{1, 0, 0};
    dvec3 up{0, 0, -1}; ///< across × direction

    /// As a camera's or a glTF node's: X across, Y up, and -Z along the direction.
    dmat3 axes() const { return {across, up, -direction}; }

    bool operator==(const Aim&) const = default;
};

/// `across` is made perpendicular to `direction`. It is +X by default, or +Z where +X is parallel to `direction`.
Aim aimOf(const dvec3& direction, const std::optional<dvec3>& across = {});

} // namespace lampwright
