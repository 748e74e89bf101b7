#include "render/lights/face_image.h"

#include "render/scene/color.h"
#include "render/scene/texels.h"

#include <mutex>

namespace lampwright {
namespace {

constexpr int faceSide = FaceImage::side;

/// `point` runs from -1 to 1, and y downwards.
float patternAt(FacePattern pattern, const vec2& point)
{
    const vec2 out = abs(point);
    switch (pattern) {
    case FacePattern::Even:
        break;
    case FacePattern::Octagon: // Its corners lie on the unit circle.
        return glm::clamp(0.5F + (0.92388F - std::max({out.x, out.y, (out.x + out.y) * 0.70711F})) * faceSide / 2, 0.0F,
                          1.0F);
    case FacePattern::Hotspot: // Two stops down at the middle of an edge.
        return std::exp2(-2 * dot(point, point));
    case FacePattern::Ring: // A dish, with its deflector.
        return glm::mix(0.1F, 1.0F, glm::smoothstep(0.26F, 0.32F, length(point)));
    case FacePattern::Gradient:
        return (1 - point.y) / 2;
    }
    return 1;
}

vec3 meanOfTexel(const QImage& image, const vec2& texel)
{
    const ivec2 taps = clamp((ivec2(image.width(), image.height()) + faceSide - 1) / faceSide, 1, 6);
    vec3 sum(0);
    for (int y = 0; y < taps.y; ++y) {
        for (int x = 0; x < taps.x; ++x) {
            const vec4 color =
                texelAt(image, (texel + (vec2(x, y) + 0.5F) / vec2(taps)) / float{faceSide}, Encoding::Srgb);
            sum += color.a * vec3(color);
        }
    }
    return sum / static_cast<float>(taps.x * taps.y);
}

template <typename Texel>
vec3 bilinearIn(const std::vector<Texel>& table, int width, const vec2& at)
{
    const vec2 within = clamp(at, 0.0F, static_cast<float>(width - 1));
    const ivec2 corner = clamp(ivec2(within), 0, width - 2);
    const vec2 part = within - vec2(corner);
    const Texel* first = &table[corner.y * width + corner.x];
    return mix(mix(first[0], first[1], part.x), mix(first[width], first[width + 1], part.x), part.y);
}

} // namespace

std::shared_ptr<const FaceImage> FaceImage::of(const Light& light)
{
    const std::shared_ptr<const QImage>& image = light.image.image;
    if (light.type != LightType::Area || (!image && light.face == FacePattern::Even))
        return nullptr;
    struct Kept {
        std::weak_ptr<const QImage> source;
        std::shared_ptr<const FaceImage> made;
    };
    static std::mutex mutex;
    static std::map<std::tuple<const QImage*, FacePattern, AreaShape>, Kept> known;
    const std::scoped_lock lock(mutex);
    std::erase_if(known, [](const auto& entry) { return std::get<0>(entry.first) && entry.second.source.expired(); });
    Kept& kept = known[{image.get(), light.face, light.shape}];
    if (!kept.made)
        kept = {image, std::make_shared<const FaceImage>(image.get(), light.face, light.shape)};
    return kept.made;
}

FaceImage::FaceImage(const QImage* image, FacePattern pattern, AreaShape shape)
    : m_texels(side * side),
      m_sums((side + 1) * (side + 1)),
      m_isOutlineOnly(!image && pattern == FacePattern::Octagon && shape == AreaShape::Disc)
{
    double total = 0;
    double count = 0;
    std::vector<vec3> columnMeans(side);
    for (int i = 0; i < side * side; ++i) {
        const vec2 texel(i % side, i / side);
        const vec2 point = (texel + 0.5F) * (2.0F / side) - 1.0F;
        m_texels[i] = patternAt(pattern, point) * (image ? meanOfTexel(*image, texel) : vec3(1));
        columnMeans[i % side] += m_texels[i] / float{side};
        if (shape != AreaShape::Disc || dot(point, point) <= 1) {
            total += luminance(m_texels[i]);
            ++count;
        }
    }
    const auto gain = static_cast<float>(total > 0 ? count / total : 0);
    std::vector<dvec3> above(side);
    for (int y = 0; y < side; ++y) {
        dvec3 row(0);
        for (int x = 0; x < side; ++x) {
            vec3& texel = m_texels[y * side + x];
            texel = gain * (shape == AreaShape::Tube ? columnMeans[x] : texel); // A tube is the same all round.
            row += dvec3(texel) / double{side * side};
            above[x] += row;
            m_sums[(y + 1) * (side + 1) + x + 1] = vec4(above[x], 0);
        }
    }
}

vec3 FaceImage::at(const vec2& place) const
{
    return bilinearIn(m_texels, side, place * float{side} - 0.5F);
}

vec3 FaceImage::meanOver(const vec2& a, const vec2& b) const
{
    // Floats would lose a box of less than a texel.
    const vec2 half = max(abs(b - a) / 2.0F, 0.5F / side);
    const vec2 middle = clamp((a + b) / 2.0F, 0.0F, 1.0F);
    const vec2 low = max(middle - half, 0.0F);
    const vec2 high = min(middle + half, 1.0F);
    const auto sumTo = [&](float x, float y) { return bilinearIn(m_sums, side + 1, vec2(x, y) * float{side}); };
    const vec3 sum = (sumTo(high.x, high.y) - sumTo(low.x, high.y)) - (sumTo(high.x, low.y) - sumTo(low.x, low.y));
    return max(sum, 0.0F) / ((high.x - low.x) * (high.y - low.y));
}

} // namespace lampwright
