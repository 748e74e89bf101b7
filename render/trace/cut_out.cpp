#include "render/trace/cut_out.h"

#include "render/scene/formulas.h"

namespace lampwright {

namespace glsl {
#define SHARED inline
#include "shaders/burnt.glsl"
#undef SHARED
} // namespace glsl

namespace {

QImage withBurntEdgesSmoothed(const QImage& image)
{
    const auto squaredAt = [&](int x, int y) {
        const QRgb rgb = image.pixel(std::clamp(x, 0, image.width() - 1), std::clamp(y, 0, image.height() - 1));
        const vec3 color = vec3(qRed(rgb), qGreen(rgb), qBlue(rgb)) / 255.0F;
        return color * color;
    };
    QImage smoothed = image.copy();
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const vec3 own = squaredAt(x, y);
            const std::array around{squaredAt(x - 1, y), squaredAt(x + 1, y), squaredAt(x, y - 1), squaredAt(x, y + 1)};
            const vec2 parts = glsl::burntEdgeParts(own, around[0], around[1], around[2], around[3]);
            if (parts == vec2(0))
                continue;
            const vec3 sum = (1 - 2 * (parts.x + parts.y)) * own + parts.x * (around[0] + around[1]) +
                             parts.y * (around[2] + around[3]);
            const glm::ivec3 bytes(255.0F * sqrt(sum) + 0.5F);
            smoothed.setPixel(x, y, qRgb(bytes.r, bytes.g, bytes.b));
        }
    }
    return smoothed;
}

} // namespace

void Matte::add(std::span<const FixtureSpot> spots, bool areBlurred)
{
    for (std::vector<float>* plane : {&alpha, &outline}) {
        layOver(*plane, spots, [](const FixtureSpot& spot) { return spot.cover; });
        for (const FixtureSpot& spot : spots) {
            const bool isGlow = areBlurred && plane == &outline && spot.glow != vec3(0);
            (*plane)[spot.pixel] = isGlow ? 1 : std::min((*plane)[spot.pixel], 1.0F);
        }
    }
}

Scene withoutBackground(Scene scene)
{
    for (Light& light : scene.lights)
        if (isDaylight(light))
            light.visible = light.isBackground = false;
    return scene;
}

QImage displayedSmoothly(const Picture& picture, const Display& display)
{
    return withBurntEdgesSmoothed(displayed(picture, display));
}

QImage cutOut(const Picture& picture, const Matte& matte, const Display& display)
{
    // The tone map must see the subject's own colour, or a bright edge would have a dark fringe.
    Picture inside = picture;
    for (size_t i = 0; i < inside.pixels.size(); ++i)
        if (matte.outline[i] > 0)
            inside.pixels[i] /= matte.outline[i];
    const QImage plain = displayed(inside, display);
    const QImage smoothed = withBurntEdgesSmoothed(plain);

    const ivec2 size = picture.size;
    const auto indexOf = [&](int x, int y) {
        return static_cast<size_t>(std::clamp(y, 0, size.y - 1)) * size.x + std::clamp(x, 0, size.x - 1);
    };
    QImage image(plain.size(), QImage::Format_ARGB32);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const size_t i = indexOf(x, y);
            const bool isWithin = std::ranges::all_of(
                std::array{i, indexOf(x - 1, y), indexOf(x + 1, y), indexOf(x, y - 1), indexOf(x, y + 1)},
                [&](size_t near) { return matte.outline[near] > 0; });
            const QRgb rgb = (isWithin ? smoothed : plain).pixel(x, y);
            const vec3 color(qRed(rgb), qGreen(rgb), qBlue(rgb));
            const float outline = matte.outline[i] > 0 ? std::min(matte.outline[i], 1.0F) : 1;
            const float opacity = std::min(std::max(matte.alpha[i] / outline, largestOf(color) / 255), 1.0F);
            const glm::ivec4 bytes(vec4(opacity > 0 ? color / opacity : color, 255 * opacity * outline) + 0.5F);
            image.setPixel(x, y, qRgba(bytes.r, bytes.g, bytes.b, bytes.a));
        }
    }
    return image;
}

} // namespace lampwright
