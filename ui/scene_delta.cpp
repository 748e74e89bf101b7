#include "ui/scene_delta.h"

namespace lampwright {
namespace {

template <typename Other, typename Visitor>
void visitListPairs(Scene& a, Other& b, const Visitor& visit)
{
    int list = 0;
    visitKinds([&](const auto& kind) { visit(list++, a.*kind.list, b.*kind.list); });
}

template <typename AnyCamera>
auto poseOf(AnyCamera& camera)
{
    return std::tie(camera.position, camera.target, camera.up, camera.cut, camera.cutFaces);
}

template <typename AnyCamera>
auto lensOf(AnyCamera& camera)
{
    return std::tie(camera.fov, camera.orthographic);
}

} // namespace

SceneDelta::SceneDelta(Scene before, const Scene& after)
    : m_kept(std::move(before)),
      m_movesCamera(poseOf(m_kept.camera) != poseOf(after.camera)),
      m_changesLens(lensOf(m_kept.camera) != lensOf(after.camera)),
      m_changesExposure(m_kept.camera.exposure != after.camera.exposure)
{
    visitListPairs(m_kept, after, [this]<typename List>(int list, List& kept, const List& now) {
        const size_t front = std::ranges::mismatch(kept, now).in1 - kept.begin();
        const size_t back =
            std::mismatch(kept.rbegin(), kept.rend() - front, now.rbegin(), now.rend() - front).first - kept.rbegin();
        m_margins[list] = {front, back};
        kept = List(kept.begin() + front, kept.end() - back);
    });
}

void SceneDelta::swapInto(Scene& scene)
{
    visitListPairs(m_kept, scene, [this]<typename List>(int list, List& kept, List& now) {
        const auto first = now.begin() + m_margins[list].front;
        const auto last = now.end() - m_margins[list].back;
        List replaced(first, last);
        now.insert(now.erase(first, last), kept.begin(), kept.end());
        kept = std::move(replaced);
    });

    // All else is small, and is traded whole: put back the parts that must not be.
    std::swap(m_kept, scene);
    visitListPairs(m_kept, scene, [](int, auto& a, auto& b) { a.swap(b); });
    if (!m_movesCamera)
        poseOf(scene.camera) = poseOf(m_kept.camera);
    if (!m_changesLens)
        lensOf(scene.camera) = lensOf(m_kept.camera);
    if (!m_changesExposure)
        scene.camera.exposure = m_kept.camera.exposure;
}

} // namespace lampwright
