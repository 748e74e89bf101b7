#include "ui/explain/live_explanation.h"

#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

namespace lampwright {

LiveExplanation::LiveExplanation(Workbench& workbench) : QObject(&workbench), m_workbench(workbench)
{
    Viewport& viewport = workbench.viewport();
    connect(&viewport, &Viewport::requested, this, &LiveExplanation::explainAgain);
    connect(&viewport, &Viewport::aboutToRequest, this, [this](FrameRequest& request) {
        if (m_term == Term::All || request.scene.shading != Shading::Classic)
            return;
        request.term = m_term;
        if (!request.scene.camera.exposure) // Or each term would be metered to look like the whole.
            request.scene.camera.exposure = m_wholeExposure;
    });
    connect(&workbench.document(), &Document::sceneReset, this, [this] {
        m_sight.reset();
        showTerm(Term::All);
        explainAgain();
    });
    connect(&workbench.document(), &Document::selectionChanged, this, [this, &viewport] {
        if (const Light* light = viewport.toolContext().activeLight(); light && m_isWanted)
            choose(light->id);
    });
}

void LiveExplanation::setWanted(bool isWanted)
{
    if (std::exchange(m_isWanted, isWanted) == isWanted)
        return;
    explainAgain();
    if (isWanted)
        return;
    m_work.stop();
    showTerm(Term::All);
    show({});
}

void LiveExplanation::lookAlong(const Ray& sight)
{
    m_sight = sight;
    explainAgain();
}

void LiveExplanation::choose(Id light)
{
    m_chosen = light;
    emit changed();
}

void LiveExplanation::showTerm(Term term)
{
    if (m_term == Term::All)
        m_wholeExposure = m_workbench.viewport().shownExposure();
    if (std::exchange(m_term, term) == term)
        return;
    m_workbench.viewport().refresh();
    emit changed();
}

const LightAccount* LiveExplanation::chosen() const
{
    if (!m_explanation || m_explanation->lights.empty())
        return nullptr;
    const std::vector<LightAccount>& lights = m_explanation->lights;
    const auto found =
        std::ranges::find(lights, m_chosen, [](const LightAccount& account) { return account.light.id; });
    return found == lights.end() ? lights.data() : &*found;
}

void LiveExplanation::explainAgain()
{
    if (!m_isWanted)
        return;
    const Viewport& viewport = m_workbench.viewport();
    if (!m_sight) {
        const Projection projection = viewport.toolContext().projection;
        m_sight = projection.sightThrough(projection.size / 2.0);
    }
    m_work.start([this, request = viewport.request(), sight = *m_sight](const LatestWork::Run& run) {
        std::optional<Explanation> explanation = explain(request.scene, sight, run.stop);
        const auto deliver = [&] {
            run.deliver([this, copy = explanation ? std::make_shared<const Explanation>(*explanation) : nullptr] {
                show(copy);
            });
        };
        deliver();
        if (!explanation || request.interacting || request.scene.shading == Shading::Classic)
            return;
        addBounce(*explanation, request.scene, run.stop);
        deliver();
    });
}

void LiveExplanation::show(std::shared_ptr<const Explanation> explanation)
{
    m_explanation = std::move(explanation);
    emit changed();
}

} // namespace lampwright
