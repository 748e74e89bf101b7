#pragma once

#include "render/raster/renderer.h"
#include "tests/support/scenes.h"

#include <QOffscreenSurface>

// Scenes and readings for the viewport engine's tests.

namespace lampwright::test {

/// A matte floor at y = 0 under these lights.
Scene floorScene(const std::vector<Light>& lights, double floorSize = 40);

/// A floor with things on it, seen at a slant. It has no lights.
Scene stillLife();

/// The largest difference between two pictures, as a part of each pixel's value or of `floor`, whichever is more.
double worstDifference(const Picture& a, const Picture& b, double floor);

/// One Renderer, kept so that its programs are compiled once.
class Stage {
public:
    explicit Stage(ShaderMode mode = ShaderMode::Specialised,
                   size_t shadowBudget = RasterResources::defaultShadowBudget)
        : m_renderer(*m_surface, mode, shadowBudget)
    {
    }

    Renderer& renderer() { return m_renderer; }

    void draw(const FrameRequest& request, FrameQuality quality);
    /// Fails the test where a light pass gave something that is not a number.
    Picture picture(const FrameRequest& request, FrameQuality quality);

    /// The value at a point of a surface, seen from `eyeOffset` away.
    vec3 valueAt(Scene scene, const dvec3& point, View view, FrameQuality quality,
                 const dvec3& eyeOffset = {0, 0.05, 0.01});
    double luxAt(const Scene& scene, const dvec3& point, FrameQuality quality);

private:
    std::unique_ptr<QOffscreenSurface> m_surface = makeOffscreenSurface();
    Renderer m_renderer;
};

/// Adds the column `quality`, with a row for the frame during a drag and one for the frame at rest.
void addQualityRows();

} // namespace lampwright::test

Q_DECLARE_METATYPE(lampwright::FrameQuality)
