#pragma once

#include "render/raster/canvas.h"
#include "render/raster/light_sum.h"
#include "render/raster/shared_pictures.h"

#include <QElapsedTimer>

namespace lampwright {

class LiveLight;

/// The viewport engine for a scene that keeps changing. Each step does only the work that the changes call for.
/// Use it on the thread that made it. Its functions throw Error where the driver fails.
class Renderer {
public:
    /// Work done so far.
    struct Counts {
        size_t programs = 0;
        size_t surfaceDraws = 0;
        size_t shadowMapDraws = 0;
        size_t shadowMasks = 0;
        size_t lightPasses = 0;
        size_t shadowBytes = 0; ///< Held now.
    };

    explicit Renderer(QOffscreenSurface& surface, ShaderMode mode = ShaderMode::Specialised,
                      size_t shadowBudget = RasterResources::defaultShadowBudget);
    ~Renderer();

    void setRequest(FrameRequest request);
    const FrameRequest& request() const { return m_request; }

    /// Whether the request outdates the cached surfaces, and so every light's share.
    bool isViewChanged() const;
    /// How long draft() is likely to take, from how long it has taken.
    double draftSeconds() const;
    /// A stand-in for a draft that would take too long: fewer pixels, and shadow maps as far as time allows.
    Frame coarseFrame(bool withPicture = false);

    /// Brings every light and shadow up to date. Returns false if `shouldStop` broke it off; the next call goes on.
    bool draft(const std::function<bool()>& shouldStop = {});
    /// After draft(): traces a round of bounced light, smooths the edges or refines one light. Returns false when
    /// nothing is left. Throws Cancelled.
    bool refine(const std::stop_token& stop = {});
    /// After draft(): compiles what switching or adding a light would need. Throws Cancelled.
    void warmUp(const std::stop_token& stop = {});
    /// After refining: traces the shadows of the lights that are off. Throws Cancelled.
    void prepareDarkLights(const std::stop_token& stop = {});

    /// After draft().
    Frame frame(bool withPicture = false);
    Picture picture(); ///< At full size, however slow a drag has been.
    Still still();
    /// Once refined.
    Matte matte() { return m_canvas.compositor().matte(); }
    /// Of refine(), from 0 to 1.
    double progress();

    Counts counts() const;
    /// After draft(): draws every share anew, and counts the pixels that are left dark because one is not a finite
    /// number.
    size_t countFaults();

private:
    Frame frameOf(Canvas& canvas, const SumTextures& sums, bool withPicture, int stride = 1);

    void sketch();
    void followDrawnLights();
    bool refineTraced(const std::stop_token& stop);
    void refreshShadowMaps(const std::vector<Share>& shares, double seconds);
    LightSum::MaskTracer maskTracer(const std::stop_token& stop);

    RasterResources m_resources;
    Canvas m_canvas{m_resources};
    Canvas m_coarseCanvas{m_resources};
    GlTexture m_coarseSum;
    SharedPictures m_shared;
    LightSum m_sum{m_resources.programs, m_canvas.lightPass(), m_resources.shadowMaps, m_canvas.surfaces()};
    FrameRequest m_request;
    std::vector<Light> m_lights;       ///< With the skies' suns.
    std::vector<Light> m_drawn;        ///< The lights whose direct light OpenGL draws.
    std::unique_ptr<LiveLight> m_live; ///< With bounce or a sky, for the rest.
    std::optional<Display> m_display;
    int m_draftedCasterVersion = -1;
    double m_surfaceSeconds = 0;
    /// For one share and a million pixels, with cached shadow maps and with new ones.
    std::array<double, 2> m_shareSeconds{0.004, 0.008};
    QElapsedTimer m_sinceRequest;
    size_t m_programsAtRequest = 0;
    int m_slowDragFrames = 0; ///< Less those that were quick.
    Counts m_counts;
};

} // namespace lampwright
