#include "ui/meters/fill_dialog.h"

#include "render/design/new_items.h"
#include "render/design/room_fill.h"
#include "render/lights/traits.h"
#include "render/scene/item_kinds.h"
#include "render/scene/words.h"
#include "ui/item_edits.h"
#include "ui/meters/preset_box.h"
#include "ui/meters/proposal_dialog.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>

namespace lampwright {
namespace {

/// The room of a selected meter or light, or else the one in the middle of the view. One with a ceiling comes first.
std::optional<RoomOutline> roomInHand(const Workbench& workbench)
{
    const ToolContext view = workbench.viewport().toolContext();
    const Scene selected = extractItems(view.scene, workbench.document().selection());
    std::vector<Pick> places;
    if (!selected.meters.empty())
        places.push_back(
            {.position = selected.meters[0].position, .faceNormal = aimOf(selected.meters[0].direction).direction});
    if (const std::optional<Pick> middle = view.surfaceAt(view.projection.size / 2.0))
        places.push_back(*middle);
    if (!selected.lights.empty())
        places.push_back({.position = selected.lights[0].position, .faceNormal = {0, -1, 0}});
    places.push_back({.position = view.surfaces.bounds().centre(), .faceNormal = {0, 1, 0}});

    std::optional<RoomOutline> best;
    for (const Pick& place : places)
        if (const auto room = roomAt(view.scene, view.surfaces, place);
            room && (!best || (room->height && !best->height)))
            best = room;
    return best;
}

class FillDialog : public ProposalDialog {
public:
    FillDialog(Workbench& workbench, const RoomOutline& room);

private:
    void addFixtureRow(const std::vector<Id>& selection);
    void addTargetRows();
    void takeFixture();
    void fillAnew();

    Scene m_scene;
    RoomFill m_fill;
    std::vector<Light> m_fixtures;
    QComboBox* m_fixture = new QComboBox;
    QComboBox* m_others = new QComboBox;
    PresetBox* m_presets = new PresetBox(false);
    QDoubleSpinBox* m_height = numberBox("height", 0.1, 100, 3, " m");
    QDoubleSpinBox* m_lux = numberBox("lux", 1, 100'000, 0, " lx");
    QDoubleSpinBox* m_uniformity = numberBox("uniformity", 0, 1, 2);
    QDoubleSpinBox* m_maintenance = numberBox("maintenance", 0.01, 1, 2);
};

FillDialog::FillDialog(Workbench& workbench, const RoomOutline& room)
    : ProposalDialog(workbench, "Fill Room"),
      m_scene(workbench.document().scene()),
      m_fill{.room = room, .meter = meterForRoom(m_scene, room)}
{
    form().addRow("Room", plainLabel(lengthText(room.size.x) + " × " + lengthText(room.size.y) + ", " +
                                     (room.height ? lengthText(*room.height) + " high" : "open above")));
    addFixtureRow(workbench.document().selection());
    form().addRow("&Height", m_height);
    addTargetRows();
    m_others->setObjectName("others");
    m_others->addItems({"Switch off", "Remove", "Keep, and count their light"});
    form().addRow("&Other lights", m_others);

    connect(m_fixture, &QComboBox::currentIndexChanged, this, &FillDialog::takeFixture);
    connect(m_others, &QComboBox::currentIndexChanged, this, &FillDialog::fillAnew);
    for (QDoubleSpinBox* box : {m_height, m_lux, m_uniformity, m_maintenance})
        whenChanged(box, [this] { fillAnew(); });
    takeFixture();
}

void FillDialog::addFixtureRow(const std::vector<Id>& selection)
{
    m_fixture->setObjectName("fixture");
    m_fixture->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_fixture->setToolTip("A plain 600 mm panel, or any light of the scene.");
    m_fixtures = {usualPanel()};
    std::ranges::copy_if(m_scene.lights, std::back_inserter(m_fixtures),
                         [](const Light& light) { return traitsOf(light).hasPosition; });
    for (const Light& light : m_fixtures) {
        m_fixture->addItem(QString("%1, %2 lm").arg(light.name, QString::number(lumensOf(light), 'f', 0)));
        if (!selection.empty() && light.id == selection.back())
            m_fixture->setCurrentIndex(m_fixture->count() - 1);
    }
    form().addRow("&Fixture", m_fixture);
}

void FillDialog::addTargetRows()
{
    const MeterTarget& target = m_fill.meter.target;
    m_lux->setValue(target.lux.value_or(500));
    m_uniformity->setValue(target.uniformity.value_or(target.lux ? 0 : 0.6));
    m_maintenance->setValue(m_fill.meter.maintenance);
    connect(m_presets, &QComboBox::activated, this, [this] {
        MeterTarget preset;
        m_presets->applyTo(preset);
        m_lux->setValue(*preset.lux);
        m_uniformity->setValue(*preset.uniformity);
    });
    form().addRow("&Target", m_presets);
    form().addRow("&Mean", m_lux);
    form().addRow("&Uniformity", m_uniformity);
    form().addRow("Mai&ntenance", m_maintenance);
}

void FillDialog::takeFixture()
{
    m_fill.fixture = m_fixtures[m_fixture->currentIndex()];
    m_height->setValue(usualHeight(m_fill.fixture, m_fill.room));
    fillAnew();
}

void FillDialog::fillAnew()
{
    m_fill.height = m_height->value();
    m_fill.others = static_cast<OtherLights>(m_others->currentIndex());
    m_fill.meter.target.lux = m_lux->value();
    m_fill.meter.target.uniformity = m_uniformity->value() > 0 ? std::optional(m_uniformity->value()) : std::nullopt;
    m_fill.meter.maintenance = m_maintenance->value();
    m_presets->follow(m_fill.meter.target);
    propose([scene = m_scene, fill = m_fill](const Progress& progress) { return fillRoom(scene, fill, progress); });
}

} // namespace

void askToFillRoom(Workbench& workbench)
{
    // Fixtures belong to the base scene, and a cue's look must not be copied into it.
    workbench.document().showBase();
    if (const std::optional<RoomOutline> room = roomInHand(workbench))
        FillDialog(workbench, *room).exec();
    else
        showError(&workbench, "There is no room to fill.",
                  "Bring its floor into the middle of the view, or add one with Add ▸ Shape ▸ Room.");
}

} // namespace lampwright
