#pragma once

#include "render/lights/emitter.h"
#include "render/rays/coverage.h"
#include "render/trace/sampler.h"
#include "render/trace/sensor.h"

namespace lampwright {

/// The GGX alpha below which gloss mirrors a light rather than spreading it.
inline constexpr float polishedAlpha = 0.15F;

inline bool mayBePolished(const Material& material)
{
    return (material.specular > 0 || material.metallic > 0) &&
           (material.metallicRoughnessTexture || material.roughness * material.roughness < polishedAlpha);
}

/// The diffuse light that a lamp shade sends out on its far side.
struct Shade {
    float part = 0;
    vec3 color{1};
};

Shade shadeAt(const Part& part, const Hit& hit);

/// A way in which polish sends the view on.
struct Mirrored {
    vec3 direction{0};
    vec3 reflectance{0}; ///< The response, over the density of that way.
};

/// A point of a path, where light is scattered towards `toView`. It responds alike with the two directions swapped.
class Vertex : public SurfacePoint {
public:
    Vertex(const SurfacePoint& surface, const vec3& towardsViewer, const Coverage& coverage, const Shade& shade = {});

    /// The BSDF times the cosine. A light of some `angularRadius` has a highlight of that size.
    Response response(const vec3& toLight, float angularRadius = 0) const
    {
        const float cosine = dot(normal, toLight);
        if (m_hasGloss || cosine <= 0)
            return fullResponse(toLight, cosine, angularRadius);
        return {m_finish.color * (m_weights.x * cosine)};
    }

    /// A direction chosen roughly in proportion to the response.
    vec3 scatter(vec2 u) const;
    /// Of scatter(), for each steradian.
    float density(const vec3& toLight) const;
    bool hasNarrowGloss() const { return m_glossChance > 0 && alpha() < 0.5F; }
    /// How often a light of that extent is best looked for by such gloss.
    float glossChanceFor(const vec3& toLight, float extent) const;
    GlossLobe lobe(float share) const;
    vec3 startTowards(const vec3& direction) const
    {
        return isShade && dot(normal, direction) < 0 ? behind() : rebound;
    }

    /// Multiplies the broad response.
    void scaleBroad(float factor);
    /// Its two parts. The first is only for one that isPolished(), as the next three are.
    Vertex polishAlone() const;
    Vertex withoutPolish() const;
    Mirrored mirrored(const vec2& u) const;
    /// Roughly the most that the polish reflects of any colour.
    float polishAlbedo() const { return std::max(albedo - broadAlbedo, 0.01F); }
    /// It still counts as polished, and reflects as much.
    void blurPolish(float wider);

    float alpha() const { return m_alpha; }
    bool isPolished() const { return m_isPolished; }
    /// Roughly what the gloss reflects.
    vec3 glossAlbedo() const;
    /// The part of the light from the viewer's side that it scatters broadly back to that side.
    vec3 broadAlbedoRgb() const;

    vec3 toView;
    float albedo = 0;      ///< Roughly the most that is scattered of any colour.
    float broadAlbedo = 0; ///< The same, of the broad response.
    bool isShade;

private:
    Response fullResponse(const vec3& toLight, float cosine, float angularRadius) const;
    float glossDensity(const vec3& toLight) const;
    vec3 fresnelAt(float grazing, float cosLight) const;

    glsl::Finish m_finish;
    float m_alpha;
    bool m_hasGloss;
    bool m_isPolished;
    vec2 m_weights;          ///< See diffuseWeights().
    vec3 m_through{0};       ///< The same for a shade's far side, with its colour.
    float m_opacity;         ///< On the gloss of the solid part.
    float m_glass;           ///< The part that is glass.
    float m_glassGloss;      ///< On the glass's own gloss.
    float m_mirrored;        ///< What the glass reflects at the viewer's angle.
    float m_glossChance = 0; ///< How often scatter() follows the gloss.
    float m_shadeChance = 0; ///< How often the rest goes to the far side.
};

/// One of GGX's visible normals, by Dupuy and Benyoub's spherical caps (2023).
vec3 visibleFacet(const vec3& normal, const vec3& toView, float alpha, const vec2& u);

/// The surface's normal, bent by the material's normal map.
vec3 mappedNormal(const RayScene& rays, const Hit& hit, const SurfacePoint& surface);

} // namespace lampwright
