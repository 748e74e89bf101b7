#include "render/trace/light_tree.h"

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
    if (!lights.empty())
        addNode(lights);
}

int LightTree::addNode(std::span<Entry> lights)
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

    const size_t index = m_nodes.size();
    m_nodes.emplace_back();
    Node node{.count = groups.size()};
    for (size_t lane = 0; lane < groups.size(); ++lane) {
        const std::span<Entry> group = groups[lane];
        const Entry entry = group.size() == 1 ? group[0] : clusterOf(group, ~addNode(group));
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
    return static_cast<int>(index);
}

LightTree::Lanes LightTree::Node::importance(const vec3& position, const vec3& normal) const
{
    const auto atLeast = [](float value, float least) { return value > least ? value : least; };
    Lanes result;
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
            const float aimed = (best > cosLimit[lane]) | (slack >= 1) ? lobe : 0;
            result[lane] = received * (omni[lane] * fade * fade + aimed) / (fade * fade * (squared + nearField[lane]));
        }
    }
    return result;
}

LightTree::Choice LightTree::choose(const vec3& position, const vec3& normal, float u) const
{
    float chance = 1;
    for (const Node* node = m_nodes.data();;) {
        if (node->count == 1)
            return {node->link[0], 1};
        const Lanes importance = node->importance(position, normal);
        Lanes cumulative;
        float total = 0;
        for (size_t lane = 0; lane < node->count; ++lane)
            cumulative[lane] = total += importance[lane];
        const float target = u * total;
        if (!(target < total))
            return {};
        size_t chosen = 0;
        for (size_t lane = 0; lane < node->count; ++lane)
            chosen += cumulative[lane] <= target;
        chance *= importance[chosen] / total;
        if (node->link[chosen] >= 0)
            return {node->link[chosen], chance};
        u = std::clamp(1 - (cumulative[chosen] - target) / importance[chosen], 0.0F, justUnderOne);
        node = &m_nodes[~node->link[chosen]];
    }
}

} // namespace lampwright
