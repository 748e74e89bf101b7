#include "app/benchmark.h"

#include "render/formats/import.h"
#include "render/lights/traits.h"
#include "render/raster/renderer.h"
#include "render/scene/words.h"
#include "ui/document.h"

#include <QElapsedTimer>
#include <QOffscreenSurface>

#include <glm/ext.hpp>

namespace lampwright {
namespace {

double millisecondsOf(const std::function<void()>& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return std::round(static_cast<double>(timer.nsecsElapsed()) * 1e-4) / 100;
}

void nudge(Light& light, int steps)
{
    if (isPlacedSun(light))
        light.hour = glm::mod(light.hour + steps / 15.0, 24.0);
    else if (!traitsOf(light).hasPosition)
        light.direction = angleAxis(glm::radians(1.0 * steps), aimOf(light.direction).up) * light.direction;
    else
        light.position.x += 0.05 * steps;
}

class Benchmark {
public:
    Benchmark(const QString& path, const BenchmarkOptions& options)
        : m_options(options), m_renderer(*m_surface, options.shaders)
    {
        m_document.reset(openScene(path).scene);
        drawFrame();
    }

    void timeEdits(QJsonObject& figures)
    {
        const std::vector<Light> lights = m_document.scene().lights;
        for (size_t index = 0; index < lights.size(); ++index)
            if (const QString key = "drag_" + typeName(lights[index]) + "_ms"; !figures.contains(key))
                figures[key] = timeDrag([&](Scene& scene, int step) { nudge(scene.lights[index], step); });
        if (!lights.empty())
            figures["toggle_ms"] = timeToggle();
        figures["orbit_ms"] = median([&](int) { m_document.navigate(orbited(m_document.scene().camera, 1)); });
        if (lights.empty())
            return;
        figures["pick_up_ms"] = timePickUp();
        figures["drag_ten_ms"] = timeDrag([](Scene& scene, int step) {
            for (Light& light : std::span(scene.lights).first(std::min<size_t>(scene.lights.size(), 10)))
                nudge(light, step);
        });
        if (m_options.refine)
            timeRefinement(figures);
    }

private:
    void drawFrame()
    {
        m_renderer.setRequest(
            {.scene = m_document.scene(), .size = m_options.size, .interacting = m_document.inGesture()});
        m_renderer.draft();
        m_renderer.frame();
        gl().glFinish();
    }

    double median(const std::function<void(int step)>& edit)
    {
        std::vector<double> times;
        for (int step = 1; step <= m_options.frames; ++step) {
            times.push_back(millisecondsOf([&] {
                edit(step);
                drawFrame();
            }));
        }
        std::ranges::sort(times);
        return times[times.size() / 2];
    }

    double timeDrag(const std::function<void(Scene&, int step)>& move)
    {
        m_document.beginGesture("Drag");
        const double time = median([&](int step) { m_document.preview([&](Scene& scene) { move(scene, step); }); });
        m_document.commitGesture();
        return time;
    }

    /// Switching on is the dearer way, and a plain median of the two would hide it.
    double timeToggle()
    {
        const auto setEnabled = [&](bool enabled) {
            m_document.edit("Switch", [&](Scene& scene) { scene.lights.front().enabled = enabled; });
        };
        return median([&](int) {
                   setEnabled(false);
                   drawFrame();
                   setEnabled(true);
               }) /
               2;
    }

    /// The first frame of a drag, with another light each time.
    double timePickUp()
    {
        return median([&](int step) {
            m_document.edit("Move", [&](Scene& scene) { nudge(scene.lights[step % scene.lights.size()], 1); });
        });
    }

    void timeRefinement(QJsonObject& figures)
    {
        const auto refine = [&] {
            while (m_renderer.refine()) {
            }
            m_renderer.frame();
            gl().glFinish();
        };
        figures["refine_all_ms"] = millisecondsOf(refine);
        figures["toggle_refined_ms"] = timeToggle();
        figures["pick_up_refined_ms"] = timePickUp();
        refine();
        m_document.edit("Move", [&](Scene& scene) { nudge(scene.lights.front(), 1); });
        drawFrame();
        figures["refine_one_ms"] = millisecondsOf(refine);
    }

    BenchmarkOptions m_options;
    Document m_document;
    std::unique_ptr<QOffscreenSurface> m_surface = makeOffscreenSurface();
    Renderer m_renderer;
};

} // namespace

QJsonObject runBenchmark(const QString& path, const BenchmarkOptions& options)
{
    QJsonObject figures;
    std::optional<Benchmark> benchmark;
    figures["first_frame_ms"] = millisecondsOf([&] { benchmark.emplace(path, options); });
    benchmark->timeEdits(figures);
    return figures;
}

} // namespace lampwright
