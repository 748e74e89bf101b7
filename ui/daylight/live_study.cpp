#include "ui/daylight/live_study.h"

#include "render/trace/reading_notes.h"
#include "ui/document.h"

#include <atomic>

namespace lampwright {
namespace {

bool haveSameLamps(const Scene& first, const Scene& second)
{
    const auto lamps = std::views::filter(std::not_fn(isDaylight));
    return std::ranges::equal(first.lights | lamps, second.lights | lamps);
}

} // namespace

LiveStudy::LiveStudy(Document& document, QObject* parent) : QObject(parent), m_document(document)
{
    connect(&document, &Document::sceneChanged, this, &LiveStudy::follow);
    connect(&document, &Document::gestureChanged, this, &LiveStudy::follow);
    connect(&document, &Document::sceneReset, this, [this] {
        m_work.stop();
        m_question.reset();
        m_study.reset();
        m_isCurrent = m_isWorking = false;
        follow();
    });
    connect(&m_work, &LatestWork::failed, this, [this](const QString& message) { receive({}, message); });
}

void LiveStudy::setWanted(bool isWanted)
{
    m_isWanted = isWanted;
    m_isWorking = m_isWorking && isWanted;
    if (!isWanted)
        m_work.stop();
    follow();
}

void LiveStudy::follow()
{
    if (!m_isWanted)
        return;
    const Scene& scene = m_document.scene();
    Site site(scene);
    QStringList gaps = gapTexts(scene);
    const Scene* last = m_question ? &m_question->scene : nullptr;
    if (!last || site != m_question->site || gaps != m_question->gaps || scene.rooms != last->rooms ||
        scene.meters != last->meters || !sameSurfaces(scene.objects, last->objects) ||
        (site.weather.isSet() && !haveSameLamps(scene, *last))) {
        m_question = std::make_shared<const Question>(scene, std::move(site), std::move(gaps));
        m_work.stop();
        m_isCurrent = m_isWorking = false;
        m_percent = 0;
        emit changed();
    }
    if (!m_isCurrent && !m_isWorking && !m_document.inGesture())
        ask();
}

void LiveStudy::ask()
{
    m_isWorking = true;
    m_work.start([this, question = m_question](const LatestWork::Run& run) {
        // Where a show is playing, the next change comes before this is over, and no ray is wasted.
        run.rest(std::chrono::milliseconds(100));
        std::atomic<int> told = 0;
        const auto tell = [&](double fraction) {
            if (const int percent = 5 * static_cast<int>(20 * fraction); percent > told) {
                told = percent;
                run.deliver([this, percent] {
                    m_percent = percent;
                    emit changed();
                });
            }
        };
        const auto study =
            std::make_shared<const DaylightStudy>(m_studies.study(question->scene, question->site, {run.stop, tell}));
        run.deliver([this, study] { receive(study, {}); });
    });
}

void LiveStudy::receive(std::shared_ptr<const DaylightStudy> study, const QString& problem)
{
    m_study = std::move(study);
    m_problem = problem;
    m_isCurrent = true;
    m_isWorking = false;
    emit changed();
}

} // namespace lampwright
