#pragma once

#include "render/lights/fixture.h"
#include "render/scene/scene.h"

#include <span>

namespace lampwright {

/// Finds the lights that a ray looks at, where it has gone through solid glass and SeenFixtures cannot follow.
class LightBodies {
public:
    struct Glow {
        Id light;
        vec3 luminance;
        double distance;
    };

    /// Where a visible light ends the ray.
    struct Stop {
        FixturePiece::Entry entry;
        double tone; ///< Of its housing.
    };

    LightBodies() = default;
    explicit LightBodies(const Scene& scene);

    /// Fills `glows` with what shines back along the ray from within `length`. With no `blur` the ray is still the
    /// camera's own, and sees only visible lights. Else it sees all, as a reflection does, and those that look smaller
    /// than that angle are spread over it, or they would be specks.
    std::optional<Stop> look(const Ray& ray, double length, double blur, std::vector<Glow>& glows) const;

private:
    struct Ball {
        dvec3 centre;
        double radius;
    };

    struct Source {
        Ball ball;
        Fixture fixture;
        Id light;
        vec3 weight;
        bool isVisible;
    };

    /// The nodes of a tree in the order of a walk through it.
    struct Node {
        Ball ball;
        size_t next;          ///< The first node that is not below this one.
        const Source* source; ///< Only in a leaf.
    };

    void addNodes(std::span<Source> sources);

    std::shared_ptr<std::vector<Source>> m_sources;
    std::vector<Node> m_nodes;
};

} // namespace lampwright
