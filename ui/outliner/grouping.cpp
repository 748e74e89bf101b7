#include "ui/outliner/grouping.h"

#include "render/lights/traits.h"

namespace lampwright {
namespace {

/// Returns whether anything of it is left.
bool keepMatches(OutlinerNode& node, const QString& filter)
{
    const OutlinerRow& row = node.row;
    const auto passes = [&](const QString& text) { return text.contains(filter, Qt::CaseInsensitive); };
    if (row.id && passes(row.name))
        return true;
    std::vector<OutlinerNode> kept;
    for (OutlinerNode& child : node.children)
        if (keepMatches(child, filter))
            kept.push_back(std::move(child));
    node.children = std::move(kept);
    return !node.children.empty() ||
           (row.id && !row.isLayout && (passes(row.kind) || passes(row.type) || passes(row.group)));
}

/// Counts what it holds, gives a layout its switch, and puts layouts first.
void sumUpNode(OutlinerNode& node)
{
    size_t count = 0;
    size_t lit = 0;
    for (OutlinerNode& child : node.children) {
        sumUpNode(child);
        count += child.row.isLayout ? child.row.count : 1;
        lit += child.row.enabled == true;
    }
    std::ranges::stable_partition(node.children, [](const OutlinerNode& child) { return child.row.isLayout; });
    if (!node.row.id || node.row.isLayout)
        node.row.count = count;
    if (node.row.isLayout) {
        node.row.enabled = lit > 0;
        node.row.isPartlyOn = lit > 0 && lit < count;
    }
}

std::vector<OutlinerNode> storeyHeadings(const Scene& scene, std::unordered_map<Id, OutlinerNode>& rooms)
{
    std::vector<Storey> storeys = storeysOf(scene.rooms);
    const std::unordered_map<Id, size_t> places = placesOf(scene.rooms);
    std::vector<OutlinerNode> headings(storeys.size());
    for (size_t i = 0; i < storeys.size(); ++i) {
        headings[i].row.name = storeys.size() == 1 ? "Rooms" : QString("Storey %1").arg(i + 1);
        std::ranges::sort(storeys[i].rooms, {}, [&](Id room) { return places.at(room); });
        for (const Id room : storeys[i].rooms)
            headings[i].children.push_back(std::move(rooms.at(room)));
    }
    return headings;
}

} // namespace

OutlinerNode OutlinerGrouping::grouped(const Scene& scene, std::vector<OutlinerNode> headings, const QString& filter)
{
    findHomes(scene);
    std::unordered_map<Id, OutlinerNode> rooms;
    for (const Room& room : scene.rooms)
        rooms.try_emplace(room.id);
    std::unordered_map<Id, std::pair<const Layout*, Id>> layouts; // By light, with the layout's room.
    for (const Layout& layout : scene.layouts)
        for (const Id home = homeOf(layout); const Id light : layout.lights)
            layouts[light] = {&layout, home};

    std::unordered_map<Id, size_t> layoutPlaces;
    for (OutlinerNode& heading : headings) {
        const auto listOf = [&](Id room) -> auto& { return (room ? rooms.at(room) : heading).children; };
        for (OutlinerNode& node : std::exchange(heading.children, {})) {
            const Id id = node.row.id;
            if (const auto arranged = layouts.find(id); arranged != layouts.end()) {
                const auto [layout, home] = arranged->second;
                std::vector<OutlinerNode>& list = listOf(home);
                const auto [place, isNew] = layoutPlaces.try_emplace(layout->id, list.size());
                if (isNew)
                    list.push_back({{.id = layout->id, .name = layout->name, .kind = "arrange", .isLayout = true}});
                list[place->second].children.push_back(std::move(node));
            } else if (rooms.contains(id)) {
                rooms[id].row = std::move(node.row);
            } else {
                listOf(homeOf(id)).push_back(std::move(node));
            }
        }
    }

    OutlinerNode root{.children = storeyHeadings(scene, rooms)};
    for (OutlinerNode& heading : headings)
        if (!heading.children.empty())
            root.children.push_back(std::move(heading));
    if (!filter.isEmpty())
        keepMatches(root, filter);
    sumUpNode(root);
    return root;
}

void OutlinerGrouping::findHomes(const Scene& scene)
{
    const auto shapeOf = [](const Room& room) { return std::tie(room.id, room.outline, room.floor, room.height); };
    if (!std::ranges::equal(scene.rooms, m_rooms, {}, shapeOf, shapeOf)) {
        m_rooms = scene.rooms;
        m_homes.clear();
    }
    if (m_rooms.empty())
        return;
    const auto place = [this](Id id, const dvec3& position) {
        if (const auto known = m_homes.find(id); known != m_homes.end() && known->second.position == position)
            return;
        const Room* room = roomAt(m_rooms, position);
        m_homes[id] = {position, room ? room->id : 0};
    };
    for (const Light& light : scene.lights) {
        if (traitsOf(light).hasPosition)
            place(light.id, light.position);
        else
            m_homes.erase(light.id);
    }
    for (const Meter& meter : scene.meters)
        place(meter.id, meter.position);
}

Id OutlinerGrouping::homeOf(Id item) const
{
    const auto home = m_homes.find(item);
    return home == m_homes.end() ? 0 : home->second.room;
}

Id OutlinerGrouping::homeOf(const Layout& layout) const
{
    std::map<Id, int> counts{{0, 0}};
    for (const Id light : layout.lights)
        ++counts[homeOf(light)];
    return std::ranges::max_element(counts, {}, &std::pair<const Id, int>::second)->first;
}

} // namespace lampwright
