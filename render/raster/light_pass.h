#pragma once

#include "render/raster/light_form.h"
#include "render/raster/shadow_maps.h"
#include "render/raster/shadow_mask.h"

namespace lampwright {

/// All that decides one light's part of the picture. Drawing the same share again gives the same bits.
struct Share {
    Id light = 0;
    Emitter emitter;
    dvec3 weight{0};
    std::optional<ShadowLayout> shadowLayout; ///< For a draft of a light that casts shadows.
    std::shared_ptr<const ShadowMask> mask;   ///< Set once it is refined.

    /// Once it is refined, the emitter as it is mounted.
    const Emitter& shining() const { return mask ? mask->emitter() : emitter; }
    bool isDark() const { return weight == dvec3(0); }
    bool operator==(const Share&) const = default;
};

/// What every share of one picture has in common.
struct LightingModel {
    Shading shading = Shading::Physical;
    dvec3 attenuation{0, 0, 1};
    bool luxView = false;
    vec2 terms{1}; ///< 1 or 0 for classic shading's diffuse and specular.

    bool operator==(const LightingModel&) const = default;
};

/// Draws shares over the cached surfaces.
class LightPass {
public:
    LightPass(Programs& programs, TextureCache& textures, ShadowMaps& shadowMaps, const Surfaces& surfaces)
        : m_programs(programs), m_textures(textures), m_shadowMaps(shadowMaps), m_surfaces(surfaces)
    {
    }

    const LightingModel& model() const { return m_model; }
    void setModel(const LightingModel& model) { m_model = model; }

    /// The first share, with any that add() can draw in the same pass. Lights of one kind that fill the picture go
    /// together, to share the fetching of surfaces and the blending.
    std::vector<const Share*> firstBatch(const std::vector<const Share*>& shares) const;

    /// Adds the shares, times `sign`, to `sum`.
    void add(std::span<const Share* const> batch, const GlTexture& sum, double sign = 1);
    /// Adds them all, each with whatever shadow map each light has, however old.
    void addWithOldShadows(std::vector<Share> shares, const GlTexture& sum);

    /// Compiles the program for this emitter's draft or refined shares, unless that is done.
    void warmUp(const Emitter& emitter, bool refined);

    /// Of the program that draws that share where its light looks large.
    ProgramKey keyFor(const Share& share) const { return keyFor(share, Forms::Near); }

    /// The pixels that these shares leave dark because they are not finite numbers there.
    size_t faultsIn(const std::vector<const Share*>& shares);

private:
    /// Which of a face's two forms a pass draws; see emitter.glsl.
    enum class Forms { Near, Distant, Both };

    struct Lamp {
        const Share* share;
        const ShadowMap* map;
        Reach reach;
    };

    bool hasTwoForms(const LightForm& form) const;
    ProgramKey keyFor(const Share& share, Forms forms, size_t batch = 1) const;
    Program& use(const ProgramKey& key, const Emitter& emitter);
    void draw(std::span<const Lamp> lamps, const GlTexture& sum, double sign);
    void drawTiles(std::span<const Lamp> lamps, Forms forms, double sign,
                   const std::function<bool(const Tile&)>& isWanted);
    void setLight(Program& program, int slot, const Share& share, double sign) const;
    const GlTexture& textureOf(const std::shared_ptr<const ShadowMask>& mask);

    Programs& m_programs;
    TextureCache& m_textures;
    ShadowMaps& m_shadowMaps;
    const Surfaces& m_surfaces;
    LightingModel m_model;
    GlTexture m_faults; ///< Only during faultsIn().
    /// The masks used last, so that fading a few lights unpacks nothing.
    std::vector<std::pair<std::shared_ptr<const ShadowMask>, GlTexture>> m_recentMasks;
};

} // namespace lampwright
