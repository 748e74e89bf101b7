#include "render/trace/light_tree.h"

#include "render/scene/formulas.h"
#include "render/trace/sampler.h"

namespace lampwright {
namespace {

using Entry = LightTree::Entry;

Box boxAround(std::span<const Entry> lights)
{
    Box box;
    for (const Entry& light : lights)
        box.include(dvec3(light.centre));
    return box;
}

/// One entry that shines wherever any of the lights does.
Entry clusterOf(std::span<const Entry> lights, int link)
{
    Entry cluster{.centre = boxAround(lights).centre(), .axis = vec3(0), .lobe = {.halfAngle = 0}, .link = link};
    for (const Entry& light : lights)
        cluster.axis += light.lobe.axial > 0 ? light.axis : vec3(0);
    cluster.axis = length(cluster.axis) > 0.1F ? normalize(cluster.axis) : vec3(0, -1, 0);
    float aimedFlux = glsl::TINY;
    for (const Entry& light : lights) {
        cluster.radius = std::max(cluster.radius, distance(light.centre, cluster.centre) + light.radius);
        cluster.lobe.omni += light.lobe.omni;
        if (light.lobe.axial > 0) {
            const float turn = std::atan2(length(cross(light.axis, cluster.axis)), dot(light.axis, cluster.axis));
            cluster.lobe.halfAngle = std::max(cluster.lobe.halfAngle, turn + light.lobe.halfAngle);
            aimedFlux += light.lobe.flux;
        }
    }
    if (cluster.lobe.halfAngle > 0.6F * glsl::PI)
        cluster.lobe.omni += aimedFlux / (4 * glsl::PI);
    else
        cluster.lobe.axial = aimedFlux / (glsl::PI * std::max(1 - std::cos(cluster.lobe.halfAngle), 1e-4F));
    cluster.lobe.nearField = cluster.radius * cluster.radius / 2;
    return cluster;
}

} // namespace

LightTree::LightTree(std::vector<Entry> lights)
{
    if (lights.empty())
        return;
    m_leaves.resize(std::ranges::max(lights, {}, &Entry::link).link + 1);
    addNode(lights, {});
}

int LightTree::addNode(std::span<Entry> lights, const Branch& parent)
{
    std::vector<std::span<Entry>> groups{lights};
    while (groups.size() < std::min(width, lights.size())) {
        std::span<Entry>& largest = *std::ranges::max_element(groups, {}, &std::span<Entry>::size);
        const dvec3 size = boxAround(largest).size();
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.z >= size.y ? 2 : 1;
        std::ranges::stable_sort(largest, {}, [&](const Entry& light) { return light.centre[axis]; });
        const std::span<Entry> upper = largest.subspan(largest.size() / 2);
        largest = largest.first(largest.size() / 2);
        groups.push_back(upper);
    }
    // Neighbours stay neighbours, so that evenly spaced random numbers pick lights from all over.
    std::ranges::sort(groups, {}, &std::span<Entry>::data);

    const auto index = static_cast<int>(m_nodes.size());
    m_nodes.emplace_back();
    Node node{.count = groups.size(), .parent = parent};
    for (size_t lane = 0; lane < groups.size(); ++lane) {
        const std::span<Entry> group = groups[lane];
        const Entry entry = group.size() == 1 ? group[0] : clusterOf(group, ~addNode(group, {index, lane}));
        if (entry.link >= 0)
            m_leaves[entry.link] = {index, lane};
        for (int axis = 0; axis < 3; ++axis) {
            node.centre[axis][lane] = entry.centre[axis];
            node.axis[axis][lane] = entry.axis[axis];
        }
        node.radius[lane] = entry.radius;
        node.omni[lane] = entry.lobe.omni;
        node.axial[lane] = entry.lobe.axial;
        node.focus[lane] = entry.lobe.focus;
        node.cosLimit[lane] = std::cos(entry.lobe.halfAngle) - 1e-6F;
        node.nearField[lane] = entry.lobe.nearField;
        node.link[lane] = entry.link;
    }
    m_nodes[index] = node;
    return index;
}

LightTree::Odds LightTree::Node::odds(const vec3& position, const vec3& normal) const
{
    const auto atLeast = [](float value, float least) { return value > least ? value : least; };
    Odds result;
    for (size_t i = 0; i < count; i += 4) {
#pragma GCC unroll 1
        for (size_t lane = i; lane < i + 4; ++lane) {
            const float x = centre[0][lane] - position.x;
            const float y = centre[1][lane] - position.y;
            const float z = centre[2][lane] - position.z;
            const float squared = x * x + y * y + z * z + 1e-12F;
            const float inverse = 1 / std::sqrt(squared);

            // Both cosines are the best that any point within the radius could have.
            const float slack = radius[lane] * inverse;
            const float facing = (x * normal.x + y * normal.y + z * normal.z) * inverse;
            const float cosine = -(x * axis[0][lane] + y * axis[1][lane] + z * axis[2][lane]) * inverse;
            const float best = cosine + slack * std::sqrt(atLeast(1 - cosine * cosine, 0));
            const float received = facing + slack > 0 ? atLeast(facing, slack < 1 ? slack / 2 : 0.5F) : 0;
            const float fade = 1 + focus[lane] * (1 - cosine);
            const float lobe = axial[lane] * atLeast(cosine, 0.1F);
            const float aimed = ((best > cosLimit[lane]) | (slack >= 1)) ? lobe : 0;
            result.importance[lane] =
                received * (omni[lane] * fade * fade + aimed) / (fade * fade * (squared + nearField[lane]));
        }
    }
    float total = 0;
    for (size_t lane = 0; lane < count; ++lane)
        result.cumulative[lane] = total += result.importance[lane];
    result.total = total;
    return result;
}

void LightTree::choose(const vec3& position, const vec3& normal, std::span<const float> u,
                       std::span<Choice> choices) const
{
    const Node& root = m_nodes[0];
    if (root.count == 1) {
        std::ranges::fill(choices, Choice{root.link[0], 1});
        return;
    }
    const auto descend = [](const Node& node, const Odds& odds, float& number) -> Choice {
        const float target = number * odds.total;
        if (!(target < odds.total))
            return {};
        unsigned lane = 0;
        for (size_t i = 0; i < node.count; ++i)
            lane += odds.cumulative[i] <= target ? 1 : 0;
        number = std::clamp(1 - (odds.cumulative[lane] - target) / odds.importance[lane], 0.0F, justUnderOne);
        return {node.link[lane], odds.importance[lane] / odds.total};
    };
    const Odds rootOdds = root.odds(position, normal);
    for (size_t i = 0; i < u.size(); ++i) {
        float number = u[i];
        Choice choice = descend(root, rootOdds, number);
        while (choice.light < 0) {
            const Node& node = m_nodes[~choice.light];
            const Choice next = descend(node, node.odds(position, normal), number);
            choice = {next.light, choice.chance * next.chance};
        }
        choices[i] = choice;
    }
}

float LightTree::chanceOf(int light, const vec3& position, const vec3& normal) const
{
    float chance = 1;
    for (Branch at = m_leaves[light]; at.node >= 0 && m_nodes[at.node].count > 1; at = m_nodes[at.node].parent) {
        const Odds odds = m_nodes[at.node].odds(position, normal);
        chance *= odds.total > 0 ? odds.importance[at.lane] / odds.total : 0;
    }
    return chance;
}

} // namespace lampwright
