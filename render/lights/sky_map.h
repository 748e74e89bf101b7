#pragma once

#include "render/scene/picture.h"
#include "render/scene/sky.h"

#include <memory>

namespace lampwright {

/// Where a unit vector lies in a picture of all directions, from 0 to 1 each way. See Panorama.
vec2 panoramaPlaceOf(const vec3& direction);
vec3 panoramaDirectionAt(const vec2& place);

/// The RGB luminance that comes from each direction. Every `direction` points at the sky, and has unit length.
class SkyMap {
public:
    /// All that decides a sky that is not an image. It gives 1 lx to an open level plane, with its sun.
    struct Formula {
        SkyShape shape;
        vec3 towardsSun{0, 1, 0};
        float illuminance = 1;
        vec3 ground{0}; ///< Its luminance.
        vec3 zenithColor{1};
        vec3 horizonColor{1};
        vec3 haloColor{1};

        bool operator==(const Formula&) const = default;
    };

    explicit SkyMap(const Formula& formula);
    explicit SkyMap(Picture picture);

    /// The latest few are kept. `ground` is the part of the light that the ground reflects. Safe from any thread.
    static std::shared_ptr<const SkyMap> of(const Daylight& daylight, double ground);

    vec3 luminanceFrom(const vec3& direction) const;
    /// Roughly the mean within that many radians.
    vec3 luminanceRound(const vec3& direction, float angle) const;
    /// On a plane that nothing shades.
    vec3 illuminance(const vec3& normal) const;
    /// The same over all normals, as one number.
    float meanIlluminance() const { return m_meanIlluminance; }
    /// The part of its light that comes from where it is far brighter than elsewhere.
    float unevenness() const { return m_unevenness; }

    /// A direction, chosen roughly in proportion to its luminance.
    vec3 sample(const vec2& u) const;
    /// Of sample(), for each steradian.
    float density(const vec3& direction) const;

    /// Its own, or one that is fine enough for a formula.
    std::shared_ptr<const Picture> picture() const;

    bool operator==(const SkyMap& other) const { return this == &other || (m_formula && m_formula == other.m_formula); }

private:
    struct Cell {
        vec3 lux{0};       ///< Its luminance times its solid angle.
        vec3 direction{0}; ///< Its mean, by luminance, so that it is a little short.
    };

    void tabulate(const Picture& picture);
    void prepareSampling();
    float rowTop(int row) const;

    std::optional<Formula> m_formula;
    float m_gain = 1; ///< On the formula's shape.
    std::shared_ptr<const Picture> m_picture;
    std::shared_ptr<const class BlurredPanorama> m_blurred;
    ivec2 m_size{0};
    std::vector<Cell> m_cells;
    std::vector<float> m_densities;
    std::vector<float> m_rowsUpTo;  ///< From 0 to 1.
    std::vector<float> m_cellsUpTo; ///< The same within each row.
    float m_meanIlluminance = 0;
    float m_unevenness = 0;
};

} // namespace lampwright
