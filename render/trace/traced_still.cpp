#include "render/trace/traced_still.h"

#include "render/scene/formulas.h"
#include "render/trace/traced_picture.h"
#include "render/trace/trained_filter.h"

namespace lampwright {

namespace glsl {
#define SHARED inline
#include "shaders/burnt.glsl"
#undef SHARED
} // namespace glsl

namespace {

/// As smooth.frag does for the viewport.
QImage withBurntEdgesSmoothed(const QImage& image)
{
    const auto squaredAt = [&](int x, int y) {
        const QRgb rgb = image.pixel(std::clamp(x, 0, image.width() - 1), std::clamp(y, 0, image.height() - 1));
        const vec3 color = vec3(qRed(rgb), qGreen(rgb), qBlue(rgb)) / 255.0F;
        return color * color;
    };
    QImage smoothed = image.copy();
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const vec3 own = squaredAt(x, y);
            const std::array around{squaredAt(x - 1, y), squaredAt(x + 1, y), squaredAt(x, y - 1), squaredAt(x, y + 1)};
            const vec2 parts = glsl::burntEdgeParts(own, around[0], around[1], around[2], around[3]);
            if (parts == vec2(0))
                continue;
            const vec3 sum = (1 - 2 * (parts.x + parts.y)) * own + parts.x * (around[0] + around[1]) +
                             parts.y * (around[2] + around[3]);
            const glm::ivec3 bytes(255.0F * sqrt(sum) + 0.5F);
            smoothed.setPixel(x, y, qRgb(bytes.r, bytes.g, bytes.b));
        }
    }
    return smoothed;
}

} // namespace

Still tracedStill(const Scene& scene, const ivec2& size, View view, const TracedStillOptions& options,
                  const Progress& progress)
{
    // False colour is read for its values, which a trained filter would bend.
    const bool isTrained = options.forTheEye && view == View::Lit && hasTrainedFilter();
    // That filter takes about as long as a few samples.
    const double tracedPart = options.samples / (options.samples + (isTrained ? 4.0 : 0.0));
    TracedPicture traced(scene, size, view, options.bounces);
    traced.refine(options.samples, progress.stage(0, tracedPart));
    if (!options.forTheEye)
        return {traced.picture(), {}};

    Picture picture = denoised(traced.film());
    // Metered first, so that every build gives the same exposure, and by the sky only where nothing else is lit.
    const bool isEmpty = std::ranges::all_of(picture.pixels, [](const vec3& pixel) { return pixel == vec3(0); });
    Display display = options.display ? *options.display
                                      : meteredDisplay(view, scene.camera.exposure,
                                                       isEmpty ? withBackground(picture, traced.film()) : picture);
    display.whiteBalance = scene.camera.whiteBalance;
    if (const std::optional<Picture> trained =
            isTrained ? denoisedByTrainedFilter(traced.film(), progress.stage(tracedPart, 1)) : std::nullopt) {
        // It makes up a faint glow where no light gets to.
        for (size_t i = 0; i < picture.pixels.size(); ++i)
            if (picture.pixels[i] != vec3(0))
                picture.pixels[i] = trained->pixels[i];
    }
    picture = withBackground(std::move(picture), traced.film());
    QImage image = traced.fixtures().over(withBurntEdgesSmoothed(displayed(picture, display)), picture, display);
    return {traced.fixtures().over(std::move(picture)), std::move(image)};
}

} // namespace lampwright
