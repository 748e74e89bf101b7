#pragma once

#include "render/scene/scene.h"
#include "render/trace/live/live_layer.h"

#include <set>

namespace lampwright {

/// The part of the live picture that OpenGL does not draw: bounced light, what mirrors show, and the direct light of
/// skies and of all but the strongest few lights. Its work goes by the number of sensors, and hardly by that of the
/// lights.
///
/// Call update() and sketch() for each frame, and at rest refine() until isRefined(). Use it from one thread at a time.
class LiveLight {
public:
    /// Up to this many lights are left to OpenGL, and as many again that are being edited.
    static constexpr size_t mostDrawn = 12;

    /// Without bounce it serves only for the direct light of skies.
    explicit LiveLight(bool withBounce = true) : m_withBounce(withBounce) {}

    bool hasBounce() const { return m_withBounce; }
    /// Without gloss it finds plain lux, and has no mirrors. `lights` take the scene's place: see withSuns().
    void update(const Scene& scene, std::vector<Light> lights, const ivec2& size, bool withGloss, bool isMoving);
    /// Those whose direct light is not in lux(). It can change with update() and refine().
    std::vector<Light> drawnLights() const;

    /// Brings the maps up to date, quickly and roughly.
    void sketch();
    /// One round of path tracing. Throws Cancelled, and keeps what was done.
    void refine(const std::stop_token& stop);
    /// From 0 to 1.
    double progress() const;
    bool isRefined() const { return progress() == 1; }
    /// Whether it has had a round since anything changed.
    bool isStarted() const { return !m_isChanged && m_round > 0; }

    const RayScene& rays() const { return *m_rays; }
    const LightMap& lux() const { return m_layers[0].map(); }
    /// Null without mirrors.
    const LightMap* mirrors() const { return m_layers.size() > 1 ? &m_layers[1].map() : nullptr; }
    /// Rises whenever the maps change.
    int version() const { return m_version; }

private:
    /// The lights at one moment.
    struct Rig {
        std::vector<Light> lights;
        std::set<Id> undrawn;

        bool isDrawn(const Light& light) const { return !isSky(light) && !undrawn.contains(light.id); }
        size_t drawnCount() const { return lights.size() - undrawn.size(); }
        std::vector<LiveMember> members(const std::function<bool(Id)>& isWanted) const;
        bool operator==(const Rig&) const = default;
    };

    std::set<Id> changedLights() const;
    void followEdit();
    void takeAsBase();
    void chooseDrawn();
    std::shared_ptr<LightGroup> groupOf(const std::vector<LiveMember>& members, unsigned virtualSets);
    LightGroup& baseGroup();

    bool m_withBounce;
    std::shared_ptr<const RayScene> m_rays;
    std::optional<Projection> m_projection;
    std::vector<LiveLayer> m_layers;
    std::optional<Survey> m_survey;

    Rig m_base;
    std::shared_ptr<LightGroup> m_baseGroup;
    bool m_isGroupForThisView = false;
    Rig m_now;
    std::set<Id> m_changed;
    std::set<Id> m_edited; ///< By the latest edit, if they are few.
    LightChange m_change;
    bool m_isChanged = false; ///< Whether m_now gives other light than m_base.
    bool m_isShown = false;
    size_t m_round = 0;
    int m_version = 0;
};

} // namespace lampwright
