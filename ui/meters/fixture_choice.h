#pragma once

#include "render/scene/scene.h"

#include <QComboBox>

#include <functional>

namespace lampwright {

/// Offers one of each kind of lamp in the scene, the library's ceiling luminaires, and any file. It starts at the
/// selected light, or else at the commonest luminaire.
class FixtureChoice : public QComboBox {
public:
    FixtureChoice(const Scene& scene, const std::vector<Id>& selection);

    const Light& fixture() const { return m_fixtures[m_chosen]; }

    std::function<void()> onChosen;

private:
    /// Returns its place, or that of one like it.
    size_t offer(const Light& light);
    void choose(int index);

    std::vector<Light> m_fixtures;
    size_t m_chosen = 0;
};

} // namespace lampwright
