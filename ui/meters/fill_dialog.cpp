#include "ui/meters/fill_dialog.h"

#include "render/design/fitting.h"
#include "render/design/room_fill.h"
#include "render/design/room_finding.h"
#include "render/scene/item_kinds.h"
#include "render/scene/lamp_color.h"
#include "render/scene/room_uses.h"
#include "render/scene/words.h"
#include "ui/meters/fixture_choice.h"
#include "ui/meters/proposal_dialog.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>

namespace lampwright {
namespace {

/// Where to look for a room in a scene that has none: at a selected meter, in the middle of the view, at a selected
/// light.
std::vector<Pick> placesInHand(const Workbench& workbench)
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
    return places;
}

/// The first that walls enclose, or else a floor under the open sky.
std::optional<Room> roomNear(const Scene& scene, const SurfaceFinder& surfaces, const std::vector<Pick>& places,
                             const Progress& progress)
{
    for (const Pick& place : places)
        if (std::optional<Room> room = roomRound(scene, place.position + 0.05 * place.faceNormal, progress))
            return room;
    for (const Pick& place : places)
        if (const std::optional<RoomOutline> floor = roomAt(scene, surfaces, place); floor && !floor->height)
            return roomFrom(*floor);
    return {};
}

/// Those that are selected, or that hold a selected light.
std::vector<Id> roomsInHand(const Document& document)
{
    const Scene& scene = document.scene();
    std::vector<Id> ids;
    visitItems(scene, document.selection(), [&](const auto& item) {
        const Room* own = findById(scene.rooms, item.id);
        if (const Room* room = own ? own : roomAt(scene.rooms, positionOf(item));
            room && std::ranges::count(ids, room->id) == 0)
            ids.push_back(room->id);
    });
    return ids;
}

class FillDialog : public ProposalDialog {
public:
    FillDialog(Workbench& workbench, Scene scene);

private:
    void addRoomRow(const std::vector<Id>& inHand);
    void takeRooms();
    void fillAnew();

    Scene m_scene;
    std::vector<std::vector<Id>> m_choices; ///< For each entry of m_rooms.
    QComboBox* m_rooms = new QComboBox;
    QComboBox* m_use = new QComboBox;
    FixtureChoice* m_fixture;
    QDoubleSpinBox* m_height = numberBox("height", 0, 100, 2, " m");
    QComboBox* m_tiles = new QComboBox;
    QComboBox* m_others = new QComboBox;
};

FillDialog::FillDialog(Workbench& workbench, Scene scene)
    : ProposalDialog(workbench, "Fill Room"),
      m_scene(std::move(scene)),
      m_fixture(new FixtureChoice(m_scene, workbench.document().selection()))
{
    addRoomRow(roomsInHand(workbench.document()));
    m_use->setObjectName("use");
    m_use->setPlaceholderText("Its own targets");
    for (const RoomUse& use : roomUses())
        m_use->addItem(QString("%1: %2 lx").arg(capitalised(use.key)).arg(use.lux), use.key);
    form().addRow("&Use", m_use);
    form().addRow("&Luminaire", m_fixture);
    m_height->setSpecialValueText("On the ceiling");
    m_height->setToolTip("Above the floor. 0 puts them on the ceiling.");
    form().addRow("&Height", m_height);
    m_tiles->setObjectName("tiles");
    m_tiles->addItem("None");
    for (const double tile : {0.6, 0.625, 0.6096})
        m_tiles->addItem(tile == 0.6096 ? "2 ft" : lengthText(tile), tile);
    form().addRow("Ceiling &grid", m_tiles);
    m_others->setObjectName("others");
    m_others->addItems({"Replace grids, switch off the rest", "Remove", "Keep, and count their light"});
    form().addRow("&Other lights", m_others);

    connect(m_rooms, &QComboBox::currentIndexChanged, this, &FillDialog::takeRooms);
    connect(m_use, &QComboBox::activated, this, &FillDialog::fillAnew);
    m_fixture->onChosen = [this] { fillAnew(); };
    for (const QComboBox* box : {m_tiles, m_others})
        connect(box, &QComboBox::currentIndexChanged, this, &FillDialog::fillAnew);
    whenChanged(m_height, [this] { fillAnew(); });
    takeRooms();
}

void FillDialog::addRoomRow(const std::vector<Id>& inHand)
{
    m_rooms->setObjectName("room");
    m_rooms->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    const auto add = [this](const QString& text, const std::vector<Id>& ids) {
        m_rooms->addItem(text);
        m_choices.push_back(ids);
    };
    std::vector<Id> all(m_scene.rooms.size());
    std::ranges::transform(m_scene.rooms, all.begin(), &Item::id);
    if (all.size() > 1)
        add("All " + counted(all.size(), "room"), all);
    if (inHand.size() > 1 && inHand.size() < all.size())
        add(counted(inHand.size(), "selected room"), inHand);
    for (const Room& room : m_scene.rooms)
        add(QString("%1, %2 m²").arg(room.name, QLocale().toString(areaOf(room.outline), 'f', 1)), {room.id});
    const auto chosen = std::ranges::find(m_choices, inHand);
    m_rooms->setCurrentIndex(chosen == m_choices.end() ? 0 : static_cast<int>(chosen - m_choices.begin()));
    form().addRow("&Room", m_rooms);
}

/// One room's use can be changed here. Of several, only those that ask for nothing get one.
void FillDialog::takeRooms()
{
    const std::vector<Id>& ids = m_choices[m_rooms->currentIndex()];
    const bool lacksTarget =
        std::ranges::any_of(ids, [&](Id id) { return !canBeFilled(m_scene, *findById(m_scene.rooms, id)); });
    m_use->setCurrentIndex(lacksTarget ? 0 : m_use->findData(findById(m_scene.rooms, ids[0])->use));
    form().setRowVisible(m_use, ids.size() == 1 || lacksTarget);
    qobject_cast<QLabel*>(form().labelForField(m_use))->setText(ids.size() == 1 ? "&Use" : "&Use, where none");
    fillAnew();
}

void FillDialog::fillAnew()
{
    RoomFill fill{.rooms = m_choices[m_rooms->currentIndex()],
                  .fixture = m_fixture->fixture(),
                  .others = static_cast<OtherLights>(m_others->currentIndex())};
    if (m_height->value() > 0)
        fill.height = m_height->value();
    if (m_tiles->currentData().isValid())
        fill.tile = m_tiles->currentData().toDouble();
    Scene scene = m_scene;
    for (const Id id : fill.rooms)
        if (Room& room = *findById(scene.rooms, id);
            m_use->currentIndex() >= 0 && (fill.rooms.size() == 1 || !canBeFilled(scene, room)))
            room.use = m_use->currentData().toString();
    // The first light in a scene is what the eye adapts to.
    if (std::ranges::none_of(scene.lights, &Light::enabled)) {
        scene.camera.exposure.reset();
        if (const std::optional<double> kelvin = listedTemperatureOf(fill.fixture);
            kelvin && !scene.camera.whiteBalance)
            scene.camera.whiteBalance = std::clamp(*kelvin + 300, 2500.0, 12000.0);
    }
    propose([scene, fill](const Progress& progress) { return fillRooms(scene, fill, progress); });
}

} // namespace

void askToFillRoom(Workbench& workbench)
{
    // Fixtures belong to the base scene, and a cue's look must not be copied into it.
    workbench.document().showBase();
    const ToolContext view = workbench.viewport().toolContext();
    if (!view.scene.rooms.empty()) {
        FillDialog(workbench, view.scene).exec();
        return;
    }
    workbench.jobs().runForScene(
        "Finding the room",
        [scene = view.scene, surfaces = view.surfaces, places = placesInHand(workbench)](const Progress& progress) {
            return roomNear(scene, surfaces, places, progress);
        },
        [&workbench](const std::optional<Room>& found) {
            if (!found)
                return showError(
                    &workbench, "There is no room to fill.",
                    "Draw one with Add ▸ Draw Room, or bring a closed room's floor into the middle of the view.");
            Scene scene = workbench.document().scene();
            scene.rooms.push_back(*found);
            FillDialog(workbench, std::move(scene)).exec();
        });
}

} // namespace lampwright
