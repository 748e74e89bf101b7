#include "ui/properties/pages.h"

#include "render/scene/item_kinds.h"
#include "render/scene/rounding.h"
#include "render/scene/subject.h"
#include "render/scene/words.h"
#include "ui/properties/layout_section.h"
#include "ui/properties/room_rows.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/panel_table.h"

#include <bit>

namespace lampwright {
namespace {

/// Finds the selected items of one list in any version of the scene, at once while they keep their places.
template <typename T>
class Subjects {
public:
    Subjects(const Document& document, std::vector<T> Scene::* list) : m_list(list)
    {
        const std::vector<T>& items = document.scene().*list;
        for (size_t place = 0; place < items.size(); ++place)
            if (document.isSelected(items[place].id))
                m_places.emplace_back(items[place].id, place);
    }

    size_t count() const { return m_places.size(); }

    /// Null if it has gone.
    template <typename AnyScene>
    auto* operator()(AnyScene& scene, size_t subject) const
    {
        auto& items = scene.*m_list;
        const auto [id, place] = m_places[subject];
        return place < items.size() && items[place].id == id ? &items[place] : findById(items, id);
    }

private:
    std::vector<T> Scene::* m_list;
    std::vector<std::pair<Id, size_t>> m_places;
};

/// A shape without a material has the default one, which becomes its own when it is edited.
const Material* materialIn(const Object* object)
{
    static const Material grey;
    return !object ? nullptr : object->material ? &*object->material : &grey;
}

Material* materialIn(Object* object)
{
    return !object ? nullptr : object->material ? &*object->material : &object->material.emplace();
}

bool hasEditableMaterial(const Object& object)
{
    return object.material || !object.model.isSet();
}

/// Appends the rows that apply to every subject. `find(scene, subject)` gives its Owner, as const as the scene.
template <typename Owner, typename Find>
void bindRows(Section& section, const QString& prefix, const Scene& now, size_t count, const Find& find)
{
    const std::vector<PanelRow<Owner>>& table = panelRowsOf<Owner>();
    for (const PanelRow<Owner>& first : table) {
        if (!first.appliesTo(*find(now, 0)) || (count > 1 && first.key == "name"))
            continue;
        // One key can have several rows, as a spot and an area light state their lumens differently.
        std::vector<const PanelRow<Owner>*> rows;
        for (size_t subject = 0; subject < count; ++subject)
            for (const PanelRow<Owner>& row : table)
                if (row.kind == first.kind && row.key == first.key && row.appliesTo(*find(now, subject)))
                    rows.push_back(&row);
        if (rows.size() != count)
            continue;

        const auto reader = [&](auto member) {
            return [rows, find, member](const Scene& scene, size_t subject) {
                const Owner* owner = find(scene, subject);
                return owner ? (rows[subject]->*member)(*owner) : Value();
            };
        };
        section.bindings.push_back({first, prefix + '.' + first.key, first.heading, first.absentText, count,
                                    reader(&PanelRow<Owner>::get), reader(&PanelRow<Owner>::fallback),
                                    [rows, find](Scene& scene, size_t subject, const Value& value) {
                                        if (Owner* owner = find(scene, subject))
                                            rows[subject]->set(*owner, value);
                                    }});
    }
}

template <typename T>
bool allSelected(const Subjects<T>& items, const Scene& scene, bool (*test)(const T&))
{
    for (size_t subject = 0; subject < items.count(); ++subject)
        if (!test(*items(scene, subject)))
            return false;
    return true;
}

Binding& bindingNamed(Section& section, const QString& name)
{
    return *std::ranges::find(section.bindings, name, &Binding::name);
}

/// Does what the kind's own table of rows cannot.
void completeSection(Section& section, const Scene& now, const Subjects<Light>& lights)
{
    if (!allSelected<Light>(lights, now, [](const Light& light) { return light.profile.isSet(); }))
        bindingNamed(section, "light.type").info.choices.removeAll(typeName(LightType::Luminaire));
    if (now.rooms.empty())
        std::erase_if(section.bindings, [](const Binding& binding) { return binding.name == "light.mount"; });
    else
        addHeightRow(section, lights);
}

void completeSection(Section& section, const Scene& now, const Subjects<Object>& objects)
{
    if (allSelected(objects, now, hasEditableMaterial))
        bindRows<Material>(section, "material", now, objects.count(),
                           [objects](auto& scene, size_t subject) { return materialIn(objects(scene, subject)); });
}

void completeSection(Section& section, const Scene& now, const Subjects<Meter>& meters)
{
    bindRows<MeterTarget>(section, "target", now, meters.count(), [meters](auto& scene, size_t subject) {
        auto* meter = meters(scene, subject);
        return meter ? &meter->target : nullptr;
    });
    const bool areEyes =
        allSelected<Meter>(meters, now, [](const Meter& meter) { return meter.kind == MeterKind::Glare; });
    std::erase_if(section.bindings, [&](const Binding& binding) {
        return (binding.name == "target.ugr" && !areEyes) || (binding.name == "meter.task" && now.rooms.empty()) ||
               (binding.name == "meter.against" && now.meters.size() < 2);
    });
}

void completeSection(Section& section, const Scene& now, const Subjects<Room>& rooms)
{
    if (allSelected<Room>(rooms, now, [](const Room& room) { return room.surfaces; }))
        bindRows<Reflectances>(section, "reflectance", now, rooms.count(), [rooms](auto& scene, size_t subject) {
            auto* room = rooms(scene, subject);
            return room ? &room->reflectance : nullptr;
        });
    bindRows<RoomTarget>(section, "target", now, rooms.count(), [rooms](auto& scene, size_t subject) {
        auto* room = rooms(scene, subject);
        return room ? &room->target : nullptr;
    });
    showTargetsOfUse(section, *rooms(now, 0));
    if (rooms.count() == 1)
        addOpeningRows(section, *rooms(now, 0));
}

void completeSection(Section& /*section*/, const Scene& /*now*/, const Subjects<NamedCamera>& /*cameras*/) {}
void completeSection(Section& /*section*/, const Scene& /*now*/, const Subjects<Underlay>& /*plans*/) {}

/// Where an item that is not locked now looks, and the object there.
Pick sightOf(const ToolContext& view, const Light& light)
{
    const dvec3 target = view.focusOf(light).target;
    const std::optional<Pick> hit = view.surfaces.between(light.position, mix(light.position, target, 1.01));
    return {.object = hit ? hit->object : 0, .position = target};
}

Pick sightOf(const ToolContext& view, const Object& board)
{
    const dvec3 facing = facingOf(board).direction;
    return view.surfaces.pick({board.position + 0.01 * facing, facing})
        .value_or(Pick{.position = board.position + facing});
}

/// Ticking the lock turns nothing.
template <typename T>
void lockOnWhatIsAhead(Section& section, const Subjects<T>& items, const Viewport& viewport)
{
    if constexpr (requires(T item) { item.follows; }) {
        const auto row =
            std::ranges::find(section.bindings, "subject", [](const Binding& one) { return one.info.key; });
        if (row == section.bindings.end())
            return;
        row->fallback = [items, &viewport](const Scene& scene, size_t subject) {
            const T* item = items(scene, subject);
            return item ? withoutNoise(sightOf(viewport.toolContext(), *item).position) : dvec3(0);
        };
        row->set = [items, &viewport, set = row->set](Scene& scene, size_t subject, const Value& value) {
            if (T* item = items(scene, subject); item && (!item->subject || value == Value()))
                item->follows =
                    item->subject ? QString() : objectName(scene, sightOf(viewport.toolContext(), *item).object);
            set(scene, subject, value);
        };
    }
}

/// Which rows apply to `owner`, as bits.
template <typename Owner>
std::uint64_t applyingRows(const Owner& owner)
{
    std::uint64_t bits = 0;
    for (const PanelRow<Owner>& row : panelRowsOf<Owner>())
        bits = std::rotl(bits, 1) ^ std::uint64_t(row.appliesTo(owner));
    if constexpr (std::is_same_v<Owner, Object>)
        bits = std::rotl(bits, 1) ^ std::uint64_t(hasEditableMaterial(owner));
    if constexpr (std::is_same_v<Owner, Meter>)
        bits = std::rotl(bits, 2) ^ std::uint64_t(owner.kind);
    if constexpr (std::is_same_v<Owner, Room>) {
        bits ^= qHash(owner.use);
        for (const Opening& opening : owner.openings)
            bits = 31 * bits + 1 + std::uint64_t(opening.type);
    }
    return bits;
}

} // namespace

std::vector<Section> selectionPage(const Document& document, const Viewport& viewport)
{
    const Scene& now = document.scene();
    std::vector<Section> page;
    if (const Layout* layout = document.selectedLayout())
        page.push_back(layoutSection(*layout));
    visitSelectableKinds([&]<typename Kind>(const Kind& kind) {
        const Subjects items(document, kind.list);
        if (items.count() == 0)
            return;
        const bool needsTitle = document.selection().size() > 1 || !page.empty();
        page.push_back({needsTitle ? counted(items.count(), kind.noun) : QString()});
        bindRows<typename Kind::Type>(page.back(), kind.noun, now, items.count(), items);
        completeSection(page.back(), now, items);
        lockOnWhatIsAhead(page.back(), items, viewport);
    });
    return page;
}

std::vector<Section> scenePage(const Document& document, const Viewport& viewport)
{
    const Scene& now = document.scene();
    Section section;
    bindRows<Camera>(section, "camera", now, 1, [](auto& scene, size_t) { return &scene.camera; });
    bindRows<Ambient>(section, "ambient", now, 1, [](auto& scene, size_t) { return &scene.ambient; });
    bindRows<Haze>(section, "haze", now, 1, [](auto& scene, size_t) { return &scene.haze; });
    bindRows<Scene>(section, "scene", now, 1, [](auto& scene, size_t) { return &scene; });

    bindingNamed(section, "camera.exposure").fallback = [&viewport](const Scene&, size_t) {
        return viewport.frame().display.exposure;
    };
    return {section};
}

std::vector<std::uint64_t> pageShape(const Document& document)
{
    std::vector<std::uint64_t> shape{applyingRows(document.scene()), applyingRows(document.scene().camera),
                                     document.scene().rooms.empty()};
    visitItems(document.scene(), document.selection(),
               [&](const auto& item) { shape.insert(shape.end(), {item.id, applyingRows(item)}); });
    if (const Layout* layout = document.selectedLayout())
        shape.insert(shape.end(), {layout->id, static_cast<std::uint64_t>(layout->shape)});
    return shape;
}

} // namespace lampwright
