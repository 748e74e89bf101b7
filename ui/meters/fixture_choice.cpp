#include "ui/meters/fixture_choice.h"

#include "render/design/hanging.h"
#include "render/design/new_items.h"
#include "render/formats/links.h"
#include "render/lights/traits.h"
#include "render/scene/limits.h"
#include "render/scene/photometry.h"
#include "render/scene/words.h"
#include "ui/widgets/file_types.h"

#include <QDir>

namespace lampwright {
namespace {

constexpr size_t mostFixturesOffered = 60;
constexpr const char* usualOfficeFixture = "office-panel.ies";

auto fixtureKindOf(const Light& light)
{
    return std::tuple(kindName(light), light.profile.photometry ? light.profile.photometry->product : QString(),
                      light.profile.variant, lumensOf(light), sizeOf(light), light.cone, light.temperature);
}

} // namespace

FixtureChoice::FixtureChoice(const Scene& scene, const std::vector<Id>& selection)
{
    setObjectName("fixture");
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    addItem("From a file…");
    std::map<size_t, int> uses;
    const Light* selected = findById(scene.lights, selection.empty() ? 0 : selection.back());
    if (selected && traitsOf(*selected).hasPosition)
        uses[offer(*selected)] = limits::lights;
    for (const Light& light : scene.lights)
        if (traitsOf(light).hasPosition && !light.profile.isMissing() && m_fixtures.size() < mostFixturesOffered)
            uses[offer(light)] += traitsOf(light).hasProfile && light.enabled ? 1 : 0;
    for (const QFileInfo& file : QDir(":/luminaires/ceiling").entryInfoList())
        if (const size_t place = offer(luminaireOf(linkProfile(file.filePath())));
            file.fileName() == usualOfficeFixture)
            uses[place] += 1;
    offer(usualPanel());
    m_chosen = std::ranges::max_element(uses, {}, &decltype(uses)::value_type::second)->first;
    setCurrentIndex(static_cast<int>(m_chosen));
    connect(this, &QComboBox::activated, this, &FixtureChoice::choose);
}

size_t FixtureChoice::offer(const Light& light)
{
    const size_t place = std::ranges::find(m_fixtures, fixtureKindOf(light), fixtureKindOf) - m_fixtures.begin();
    if (place == m_fixtures.size()) {
        const QString name = traitsOf(light).hasProfile ? luminaireName(light.profile) : light.name;
        m_fixtures.emplace_back(light).name = name;
        insertItem(static_cast<int>(place), QString("%1, %2 lm").arg(name, QString::number(lumensOf(light), 'f', 0)));
    }
    return place;
}

void FixtureChoice::choose(int index)
{
    const size_t before = m_chosen;
    if (index < std::ssize(m_fixtures)) {
        m_chosen = index;
    } else if (const QString path = askOpenPath(this, "Fill with a Luminaire", {profileFileType()}); !path.isEmpty()) {
        try {
            m_chosen = offer(luminaireOf(linkProfile(path)));
        } catch (const Error& error) {
            showError(this, "That luminaire cannot be read.", error.message());
        }
    }
    setCurrentIndex(static_cast<int>(m_chosen));
    if (m_chosen != before)
        onChosen();
}

} // namespace lampwright
