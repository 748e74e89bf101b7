#include "ui/meters/live_meters.h"

#include "render/scene/surfaces.h"
#include "render/trace/year/sky_patches.h"
#include "ui/viewport/viewport.h"

namespace lampwright {
namespace {

constexpr int meterPatienceMilliseconds = 300;
constexpr int meterPauseMilliseconds = 100; ///< Between two reports while the scene keeps changing.

/// Traced daylight takes over from what was foreseen once it is about as good.
constexpr double progressOverForeseen = 0.01;

MeterReport reportOf(const MeterShares& shares, const Scene& scene, Id focus)
{
    MeterReport report{.progress = shares.isForeseen() ? 0
                                   : shares.isDone()   ? 1
                                                       : std::min(shares.progress(), 0.99),
                       .rayCount = shares.rayCount()};
    for (MeterReading& reading : shares.readings()) {
        const Meter& meter = scene.meters[report.readings.size()];
        if (meter.id == focus)
            report.focus = report.readings.size();
        std::vector<Isoline> isolines = isolinesOf(meter, reading);
        report.readings.push_back({meter, std::move(reading), std::move(isolines)});
    }
    const std::vector<double> lux = shares.meanShares(scene.meters[report.focus].id);
    for (size_t i = 0; i < lux.size(); ++i)
        report.shares.push_back({scene.lights[i].id, scene.lights[i].name, lux[i]});
    std::ranges::stable_sort(report.shares, std::greater(), &LightShare::lux);
    return report;
}

} // namespace

std::optional<std::pair<LightShare, LightShare>> lightsToCompare(const std::vector<LightShare>& shares,
                                                                 const std::vector<Id>& selection)
{
    std::vector<LightShare> selected;
    if (selection.size() == 2)
        std::ranges::copy_if(shares, std::back_inserter(selected),
                             [&](const LightShare& share) { return std::ranges::count(selection, share.light) > 0; });
    const std::vector<LightShare>& candidates = selected.size() == 2 ? selected : shares;
    return candidates.size() < 2 ? std::nullopt : std::optional(std::pair(candidates[0], candidates[1]));
}

LiveMeters::LiveMeters(Document& document, Viewport& viewport, QObject* parent)
    : QObject(parent), m_document(document), m_viewport(viewport)
{
    m_patience.setSingleShot(true);
    m_patience.setInterval(meterPatienceMilliseconds);
    m_pause.setSingleShot(true);
    m_pause.setInterval(meterPauseMilliseconds);
    connect(&m_patience, &QTimer::timeout, this, [this] {
        if (!std::exchange(m_isLate, true))
            emit changed();
        if (m_isPending && !m_askedInDrag)
            ask();
    });
    connect(&m_pause, &QTimer::timeout, this, [this] {
        if (m_isPending)
            askSoon();
    });
    connect(&viewport, &Viewport::requested, this, &LiveMeters::followViewport);
    connect(&document, &Document::selectionChanged, this, &LiveMeters::followSelection);
    connect(&document, &Document::sceneReset, this, [this] {
        receive({});
        ask();
    });
    connect(&m_work, &LatestWork::failed, this, [this](const QString& message) { receive({.problem = message}); });
}

const LiveReading* LiveMeters::focus() const
{
    return m_report.readings.empty() ? nullptr : &m_report.readings[m_report.focus];
}

bool LiveMeters::readsProject() const
{
    return m_document.editedCue() == 0 && m_document.shownLook() == 0 &&
           m_viewport.request().scene.lights == m_document.scene().lights;
}

void LiveMeters::followViewport()
{
    const FrameRequest& request = m_viewport.request();
    const Scene& scene = request.scene;
    if (scene.meters.empty() && m_asked->meters.empty())
        return;
    m_isPending = m_isPending || scene.lights != m_asked->lights || scene.meters != m_asked->meters ||
                  scene.accepted != m_asked->accepted || !sameSurfaces(surfacesOf(scene), surfacesOf(*m_asked));
    // The start of a drag stops the tracing at once, and its end resumes it.
    if (std::exchange(m_askedInDrag, request.interacting) != request.interacting && !isDone())
        ask();
    else if (m_isPending)
        askSoon();
}

void LiveMeters::followSelection()
{
    const std::vector<Id>& selection = m_document.selection();
    if (selection.empty() || !findById(m_document.scene().meters, selection.back()) || selection.back() == m_focus)
        return;
    m_focus = selection.back();
    ask();
}

/// Lets the last question be answered first, or a steady stream of changes would starve them all.
void LiveMeters::askSoon()
{
    if (!m_isAwaited && !m_pause.isActive())
        ask();
    else if (!m_patience.isActive())
        m_patience.start();
}

void LiveMeters::ask()
{
    const Scene& scene = m_viewport.request().scene;
    if (!m_patience.isActive())
        m_patience.start();
    // New surfaces mean starting from nothing, which is too much for a drag.
    if (m_askedInDrag && !sameSurfaces(surfacesOf(scene), surfacesOf(*m_asked))) {
        m_work.stop();
        m_isPending = true;
        return;
    }
    m_asked = std::make_shared<const Scene>(scene);
    m_isPending = false;
    m_isAwaited = true;
    m_work.start([this, asked = m_asked, focus = m_focus, inDrag = m_askedInDrag](const LatestWork::Run& run) {
        if (asked->meters.empty())
            return run.deliver([this] { receive({}); });
        const auto publish = [&] {
            run.deliver([this, report = reportOf(m_shares, *asked, focus)]() mutable { receive(std::move(report)); });
        };
        const auto firstLook = [&](const Progress& progress) {
            while (!m_shares.hasEveryShare())
                m_shares.refine(progress);
        };
        m_shares.update(*asked, MeterShares::Skies::Foreseen);
        if (inDrag)
            run.throttled(firstLook);
        else
            firstLook({run.stop});
        publish();
        const bool isForeseen = m_shares.isForeseen();
        const bool needsPatches = std::ranges::any_of(asked->lights, fitsPatches);
        if (inDrag || (m_shares.isDone() && !needsPatches))
            return;
        // Where a show is playing, the next change comes before this is over, and no ray is wasted.
        run.rest(std::chrono::milliseconds(3 * meterPauseMilliseconds / 2));
        if (needsPatches)
            m_shares.learnSky({run.stop});
        if (isForeseen)
            m_shares.update(*asked);
        while (!m_shares.isDone()) {
            m_shares.refine({run.stop});
            if (!isForeseen || m_shares.progress() > progressOverForeseen)
                publish();
        }
    });
}

void LiveMeters::receive(MeterReport report)
{
    m_report = std::move(report);
    m_isLate = false;
    m_patience.stop();
    if (std::exchange(m_isAwaited, false))
        m_pause.start();
    if (m_isPending)
        askSoon();
    emit changed();
}

} // namespace lampwright
