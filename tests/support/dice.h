#pragma once

#include "render/scene/geometry.h"

#include <random>

namespace lampwright::test {

/// Seeded random values for a test class to inherit.
class Dice {
protected:
    void reseed(int seed) { m_random.seed(seed); }
    float between(float low, float high) { return std::uniform_real_distribution(low, high)(m_random); }
    int below(int count) { return static_cast<int>(m_random() % count); }

    vec3 anyDirection()
    {
        std::normal_distribution<float> normal;
        return normalize(vec3{normal(m_random), normal(m_random), normal(m_random)});
    }

private:
    std::mt19937 m_random{1};
};

} // namespace lampwright::test
