#include "render/raster/live_renderer.h"

#include "render/raster/renderer.h"
#include "render/scene/thread_priority.h"

#include <QDeadlineTimer>
#include <QOffscreenSurface>
#include <QThread>

#include <condition_variable>
#include <mutex>

namespace lampwright {

using namespace std::chrono_literals;

class LiveRenderer::Worker {
public:
    explicit Worker(LiveRenderer& owner) : m_owner(owner) { m_thread->start(); }

    ~Worker()
    {
        {
            const std::scoped_lock lock(m_mutex);
            m_isClosing = true;
            m_superseded.request_stop();
        }
        m_wake.notify_one();
        m_thread->wait();
    }

    std::uint64_t post(FrameRequest request)
    {
        const std::scoped_lock lock(m_mutex);
        m_waiting = std::move(request);
        m_superseded.request_stop();
        m_wake.notify_one();
        return ++m_lastPosted;
    }

    std::atomic<bool> keepsPictures = false;

private:
    struct Job {
        FrameRequest request;
        std::uint64_t number;
        std::stop_token superseded;
    };

    std::optional<Job> nextJob()
    {
        std::unique_lock lock(m_mutex);
        m_wake.wait(lock, [&] { return m_waiting || m_isClosing; });
        if (m_isClosing)
            return {};
        m_superseded = {};
        return Job{*std::exchange(m_waiting, std::nullopt), m_lastPosted, m_superseded.get_token()};
    }

    /// Whether `pause` passed without a new request.
    bool staysQuiet(std::chrono::milliseconds pause)
    {
        std::unique_lock lock(m_mutex);
        return !m_wake.wait_for(lock, pause, [&] { return m_waiting || m_isClosing; });
    }

    void run()
    {
        yieldToWindow();
        std::optional<Renderer> renderer;
        while (const std::optional<Job> job = nextJob()) {
            try {
                if (!renderer)
                    renderer.emplace(*m_surface);
                serve(*renderer, *job);
            } catch (const Cancelled&) {
                continue;
            } catch (const std::exception& error) {
                renderer.reset();
                deliver(&LiveRenderer::failed, messageOf(error));
            }
        }
    }

    void serve(Renderer& renderer, const Job& job)
    {
        renderer.setRequest(job.request);
        if (!draft(renderer, job))
            return;
        bool isRefined = show(renderer.frame(keepsPictures), job);
        // The pause keeps work that cannot be broken off at once out of a quick run of edits.
        if (job.request.interacting || !staysQuiet(30ms))
            return;
        QDeadlineTimer nextFrame(0);
        while (!isRefined && !job.superseded.stop_requested()) {
            if (!renderer.refine(job.superseded) || nextFrame.hasExpired()) {
                isRefined = show(renderer.frame(keepsPictures), job);
                nextFrame.setRemainingTime(300ms);
            }
        }
        renderer.warmUp(job.superseded);
        renderer.prepareDarkLights(job.superseded);
        deliver(&LiveRenderer::idle, job.number);
    }

    /// Returns false where a newer request got in the way.
    bool draft(Renderer& renderer, const Job& job)
    {
        const bool isViewChanged = renderer.isViewChanged();
        const double patience =
            isViewChanged && job.request.interacting ? (job.request.showsBounce() ? 0.02 : 0.05) : 0.25;
        if (renderer.draftSeconds() <= patience)
            return renderer.draft();
        show(renderer.coarseFrame(keepsPictures), job);
        if (isViewChanged && !staysQuiet(job.request.interacting ? 120ms : 0ms))
            return false;
        // While only lights change, what is drawn stays good, so each request takes the full picture a step further.
        const QDeadlineTimer slice(isViewChanged ? 0ms : 60ms);
        return renderer.draft([&] { return slice.hasExpired() && job.superseded.stop_requested(); });
    }

    /// Returns whether the frame is the last.
    bool show(Frame frame, const Job& job)
    {
        frame.request = job.number;
        deliver(&LiveRenderer::frameReady, frame);
        return frame.quality == FrameQuality::Refined;
    }

    template <typename Argument>
    void deliver(void (LiveRenderer::*signal)(const Argument&), const Argument& argument)
    {
        QMetaObject::invokeMethod(&m_owner, [&owner = m_owner, signal, argument] { emit(owner.*signal)(argument); });
    }

    LiveRenderer& m_owner;
    std::unique_ptr<QOffscreenSurface> m_surface = makeOffscreenSurface();
    std::mutex m_mutex;
    std::condition_variable m_wake;
    std::optional<FrameRequest> m_waiting;
    std::uint64_t m_lastPosted = 0;
    std::stop_source m_superseded;
    bool m_isClosing = false;
    std::unique_ptr<QThread> m_thread{QThread::create([this] { run(); })};
};

LiveRenderer::LiveRenderer(QObject* parent) : QObject(parent), m_worker(std::make_unique<Worker>(*this)) {}

LiveRenderer::~LiveRenderer() = default;

void LiveRenderer::keepPictures(bool keeps)
{
    m_worker->keepsPictures = keeps;
}

std::uint64_t LiveRenderer::request(FrameRequest request)
{
    return m_worker->post(std::move(request));
}

} // namespace lampwright
