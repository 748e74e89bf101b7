#include "app/live_benchmark.h"

#include "render/formats/files.h"
#include "render/formats/outside.h"
#include "render/formats/project.h"
#include "render/lights/traits.h"
#include "render/raster/live_renderer.h"
#include "ui/document.h"

#include <QDir>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QTimer>

#include <glm/ext.hpp>

#include <numeric>

namespace lampwright {
namespace {

constexpr double moveSeconds = 1.5;
constexpr double degreesPerSecond = 20;
constexpr int mouseMilliseconds = 8;
/// Frames carry their pictures for this long before one is kept. Those frames are not timed.
constexpr double keepingSeconds = 0.25;

class LiveBenchmark : QObject {
public:
    LiveBenchmark(const Scene& scene, const ivec2& size, QString keptFolder)
        : m_size(size), m_keptFolder(std::move(keptFolder))
    {
        m_clock.start();
        m_document.reset(scene);
        connect(&m_renderer, &LiveRenderer::frameReady, this, [this](const Frame& frame) {
            m_frame = frame;
            if (frame.picture.pixels.empty())
                m_frameTimes.push_back(seconds());
        });
        connect(&m_renderer, &LiveRenderer::idle, this, [this](std::uint64_t request) {
            m_idleRequest = request;
            m_idleTime = seconds();
        });
        connect(&m_renderer, &LiveRenderer::failed, this, [this](const QString& message) { m_failure = message; });
    }

    QJsonObject run()
    {
        QJsonObject figures;
        request(false);
        settle();
        if (!m_document.scene().lights.empty()) {
            m_document.beginGesture("Drag");
            figures["live_drag_ms"] = timeMove("drag", [this](double time) {
                m_document.preview([time](Scene& scene) { drag(scene.lights.front(), time); });
            });
            m_document.commitGesture();
            request(false);
            settle();
        }
        figures["live_orbit_ms"] = timeMove("orbit", [this, start = m_document.scene().camera](double time) {
            m_document.navigate(orbited(start, degreesPerSecond * time));
        });
        m_clock.restart();
        request(false);
        runUntil([this] { return seconds() >= 1; });
        keep("rest");
        m_renderer.keepPictures(false);
        settle();
        figures["live_settle_ms"] = std::round(1000 * m_idleTime);
        for (const auto& [name, kept] : m_kept) {
            writePicture(QDir(m_keptFolder).filePath(name + ".exr"), kept.first, {});
            if (name != "rest")
                writeProject(kept.second, QDir(m_keptFolder).filePath(name + ".lamp"));
        }
        return figures;
    }

private:
    static void drag(Light& light, double time)
    {
        if (traitsOf(light).hasPosition)
            light.position.x += time;
        else if (isPlacedSun(light))
            light.hour = glm::mod(light.hour + time, 24.0);
        else
            light.direction =
                angleAxis(glm::radians(degreesPerSecond * time), aimOf(light.direction).up) * light.direction;
    }

    double seconds() const { return static_cast<double>(m_clock.nsecsElapsed()) * 1e-9; }

    void request(bool interacting)
    {
        const FrameRequest wanted{
            .scene = m_document.scene(), .size = m_size, .interacting = interacting, .bounce = true};
        m_lastRequest = m_renderer.request(wanted);
        m_scenes.erase(m_scenes.begin(), m_scenes.lower_bound(m_frame.request));
        m_scenes[m_lastRequest] = wanted.scene;
    }

    /// Asks as often as a mouse reports.
    void runUntil(const std::function<bool()>& isOver)
    {
        QEventLoop loop;
        QTimer timer;
        timer.setTimerType(Qt::PreciseTimer);
        timer.callOnTimeout([&] {
            if (!m_failure.isEmpty() || isOver())
                loop.quit();
        });
        timer.start(mouseMilliseconds);
        loop.exec();
        if (!m_failure.isEmpty())
            throw Error(m_failure);
    }

    void settle()
    {
        runUntil([this] { return m_idleRequest == m_lastRequest; });
    }

    /// The median time between frames. The move ends with the first frame that shows its last position.
    double timeMove(const QString& name, const std::function<void(double seconds)>& move)
    {
        m_renderer.keepPictures(false);
        m_clock.restart();
        m_frameTimes = {0};
        runUntil([&] {
            const double time = std::min(seconds(), moveSeconds);
            m_renderer.keepPictures(!m_keptFolder.isEmpty() && time > moveSeconds - keepingSeconds);
            move(time);
            request(true);
            return time == moveSeconds;
        });
        runUntil([this] { return m_frame.request == m_lastRequest; });
        keep(name);
        std::adjacent_difference(m_frameTimes.begin(), m_frameTimes.end(), m_frameTimes.begin());
        std::ranges::sort(m_frameTimes);
        return m_frameTimes.size() == 1 ? 1000 * seconds()
                                        : std::round(1e5 * m_frameTimes[(m_frameTimes.size() + 1) / 2]) / 100;
    }

    void keep(const QString& name)
    {
        if (!m_keptFolder.isEmpty())
            m_kept[name] = {m_frame.picture, m_scenes.at(m_frame.request)};
    }

    ivec2 m_size;
    QString m_keptFolder;
    Document m_document;
    QElapsedTimer m_clock;
    Frame m_frame;
    std::vector<double> m_frameTimes;
    std::map<std::uint64_t, Scene> m_scenes; ///< By request, from that of the frame.
    std::map<QString, std::pair<Picture, Scene>> m_kept;
    std::uint64_t m_lastRequest = 0;
    std::uint64_t m_idleRequest = 0;
    double m_idleTime = 0;
    QString m_failure;
    LiveRenderer m_renderer;
};

} // namespace

QJsonObject runLiveBenchmark(const Scene& scene, const ivec2& size, const QString& keptFolder)
{
    if (!keptFolder.isEmpty()) {
        requireAgreement(scene, Taking::Images);
        if (!QDir().mkpath(keptFolder))
            throw Error(keptFolder + " cannot be made");
        for (const char* name : {"drag.exr", "orbit.exr", "rest.exr"})
            requireUnused(scene, QDir(keptFolder).filePath(name));
    }
    return LiveBenchmark(scene, size, keptFolder).run();
}

} // namespace lampwright
