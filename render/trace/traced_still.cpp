#include "render/trace/traced_still.h"

#include "render/rays/parallel.h"
#include "render/scene/shots.h"
#include "render/trace/lens_filter.h"
#include "render/trace/traced_picture.h"
#include "render/trace/trained_filter.h"

#include <chrono>

namespace lampwright {
namespace {

/// The trained filter takes about as long as this many samples.
constexpr double trainedFilterSamples = 4;

/// False colour is read for its values, which a trained filter would bend.
bool usesTrainedFilter(View view, const TracedStillOptions& options)
{
    return options.forTheEye && view == View::Lit && hasTrainedFilter();
}

} // namespace

FinalPicture tracedStill(const Scene& scene, const ivec2& size, View view, const TracedStillOptions& options,
                         const Progress& progress)
{
    const bool isTrained = usesTrainedFilter(view, options);
    const double tracedPart = options.samples / (options.samples + (isTrained ? trainedFilterSamples : 0));
    TracedPicture traced(scene, size, view, options.bounces, options.extras);
    traced.refine(options.samples, progress.stage(0, tracedPart));
    Matte matte = options.extras.isClear ? traced.matte(options.forTheEye) : Matte();
    if (!options.forTheEye) {
        Picture picture = traced.picture();
        return {{std::move(picture), {}}, std::move(matte.alpha), std::move(traced).layers()};
    }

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
    smoothLensNoise(picture.pixels, traced.film());
    Picture whole = traced.withFixtures(picture);
    // A blur circle is light spread thinly, which screen colours cannot be blended to.
    QImage image = options.extras.isClear ? cutOut(whole, matte, display)
                   : traced.hasLens()     ? displayedSmoothly(whole, display)
                                      : traced.fixtures().over(displayedSmoothly(picture, display), picture, display);
    return {{std::move(whole), std::move(image)}, std::move(matte.alpha), {}};
}

double firstExposureOf(Scene scene, const Progress& progress)
{
    const ivec2 size = scene.cameras.empty() ? ivec2(64, 36) : pictureSizeOf(scene.cameras.front(), 36);
    if (!scene.cameras.empty())
        scene.camera = cameraOf(scene.cameras.front());
    if (scene.camera.exposure)
        return *scene.camera.exposure;
    TracedPicture traced(scene, size, View::Lit, {});
    traced.refine(4, progress);
    return meteredDisplay(View::Lit, {}, denoised(traced.film())).exposure;
}

double TracingPace::secondsFor(const ivec2& size, int samples) const
{
    return setUp + static_cast<double>(size.x) * size.y * (pixel + samples * sample);
}

TracingPace tracingPaceOf(const Scene& scene, const ivec2& size, View view, const TracedStillOptions& options,
                          const Progress& progress)
{
    constexpr double trialSeconds = 0.5;
    using Clock = std::chrono::steady_clock;
    auto secondsSince = [last = Clock::now()]() mutable {
        const Clock::time_point start = std::exchange(last, Clock::now());
        return std::chrono::duration<double>(last - start).count();
    };
    // Enough tiles to keep every thread busy.
    const double wanted = 8192.0 * tbb::this_task_arena::max_concurrency();
    const double scale = std::min(std::sqrt(wanted / size.x / size.y), 1.0);
    const ivec2 small = max(ivec2(scale * dvec2(size)), 1);
    const double pixels = static_cast<double>(small.x) * small.y;

    TracedPicture traced(scene, small, view, options.bounces, options.extras);
    TracingPace pace{.setUp = secondsSince()};
    traced.refine(0, progress);
    pace.pixel = secondsSince() / pixels;
    // Only the last round counts, in which starting the tiles and the threads weighs least.
    for (int samples = 1; pace.sample * pixels * samples < trialSeconds; samples *= 2) {
        traced.refine(samples, progress);
        pace.sample = secondsSince() / (pixels * samples);
    }
    const Picture finished = options.forTheEye ? traced.smoothed() : traced.picture();
    if (options.forTheEye)
        displayedSmoothly(finished, {});
    pace.pixel += secondsSince() / pixels + (usesTrainedFilter(view, options) ? trainedFilterSamples * pace.sample : 0);
    return pace;
}

} // namespace lampwright
