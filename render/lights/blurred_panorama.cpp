#include "render/lights/blurred_panorama.h"

namespace lampwright {
namespace {

/// Near the poles, a row is smoothed over as many more pixels as they are narrower.
void smoothRow(std::span<vec3> row, double level)
{
    const auto width = static_cast<int>(row.size());
    const int reach = std::min(static_cast<int>(0.7 / level), width / 2);
    const std::vector<vec3> sharp(row.begin(), row.end());
    for (int x = 0; x < width && reach > 0; ++x) {
        row[x] = vec3(0);
        for (int step = -reach; step <= reach; ++step)
            row[x] += sharp[(x + step + width) % width] *
                      (static_cast<float>(reach + 1 - std::abs(step)) / static_cast<float>((reach + 1) * (reach + 1)));
    }
}

Picture halved(const Picture& picture)
{
    Picture half{max(picture.size / 2, 1)};
    const vec2 step = 0.42F / vec2(half.size);
    for (int y = 0; y < half.size.y; ++y) {
        for (int x = 0; x < half.size.x; ++x) {
            const vec2 place = (vec2(x, y) + 0.5F) / vec2(half.size);
            vec3 sum(0);
            for (const vec2& corner : {vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(1, 1)})
                sum += blendedAt(picture, place + corner * step);
            half.pixels.push_back(sum / 4.0F);
        }
        smoothRow(std::span(half.pixels).last(half.size.x), std::sin(pi * (y + 0.5) / half.size.y));
    }
    return half;
}

} // namespace

vec3 blendedAt(const Picture& panorama, const vec2& place)
{
    const vec2 at = place * vec2(panorama.size) - 0.5F;
    const ivec2 first(floor(at));
    const vec2 part = at - vec2(first);
    const int left = first.x < 0 ? panorama.size.x - 1 : first.x;
    const int right = left + 1 < panorama.size.x ? left + 1 : 0;
    const auto inRow = [&](int y) { return mix(panorama.at(left, y), panorama.at(right, y), part.x); };
    return mix(inRow(std::max(first.y, 0)), inRow(std::min(first.y + 1, panorama.size.y - 1)), part.y);
}

BlurredPanorama::BlurredPanorama(const Picture& panorama)
{
    while ((m_levels.empty() ? panorama : m_levels.back()).size.y >= 16)
        m_levels.push_back(halved(m_levels.empty() ? panorama : m_levels.back()));
}

vec3 BlurredPanorama::at(const Picture& panorama, const vec2& place, float angle) const
{
    const float pixels = angle * static_cast<float>(panorama.size.y) / std::numbers::pi_v<float>;
    const float level = std::min(std::log2(std::max(pixels, 1.0F)), static_cast<float>(m_levels.size()));
    const auto finer = static_cast<size_t>(level);
    const vec3 sharper = blendedAt(finer == 0 ? panorama : m_levels[finer - 1], place);
    return finer == m_levels.size() ? sharper : mix(sharper, blendedAt(m_levels[finer], place), glm::fract(level));
}

} // namespace lampwright
