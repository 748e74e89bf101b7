#include "render/trace/lens_filter.h"

#include "render/rays/parallel.h"

namespace lampwright {
namespace {

/// Sharpness is 1 over the blur plus this. In its mean, a sharp subject outweighs the blur behind it.
constexpr float leastBlur = 0.5F;

/// In square pixels, each way. At 64 samples it widens a blur circle by a tenth.
float smoothingVarianceOf(const Film::Pixel& pixel, int samples)
{
    const auto count = static_cast<float>(samples);
    const float blur = pixel.sharpness > 0 ? std::max(count / pixel.sharpness - 2 * leastBlur, 0.0F) : 0;
    return blur * blur * std::min(0.4F / std::sqrt(count), 0.08F);
}

} // namespace

void BlurredGuide::add(Film::Pixel& pixel, float part, double blur, const std::optional<Film::Guide>& surface)
{
    const float sharpness = 1 / (static_cast<float>(blur) + leastBlur);
    pixel.sharpness += part * sharpness;
    m_sharpness += sharpness;
    ++m_samples;
    if (!surface)
        return;
    m_sum = {m_sum.position + surface->position, m_sum.normal + surface->normal, m_sum.pixelSize + surface->pixelSize};
    ++m_hits;
}

Film::Guide BlurredGuide::settled(const Film::Guide& centre) const
{
    if (m_sharpness * (1 + leastBlur) >= m_samples)
        return centre;
    if (m_hits == 0)
        return {};
    const vec3 normal = m_sum.normal / m_samples;
    // On a curved surface the mean is always a little short.
    return {m_sum.position / m_hits, normal / std::min(length(normal) + 0.2F * (1 - length(normal)), 1.0F),
            m_sum.pixelSize / m_hits};
}

template <typename Value>
void smoothLensNoise(std::vector<Value>& values, const Film& film)
{
    std::vector<float> due(film.pixels.size());
    std::ranges::transform(film.pixels, due.begin(),
                           [&](const Film::Pixel& pixel) { return smoothingVarianceOf(pixel, film.samples); });
    const float most = due.empty() ? 0 : std::ranges::max(due);
    std::vector<Value> before;
    float done = 0;
    for (int stride = 1; done < most && stride <= 32; stride *= 2) {
        const float full = static_cast<float>(stride * stride) / 2;
        for (const ivec2& step : {ivec2(stride, 0), ivec2(0, stride)}) {
            before = values;
            tbb::parallel_for(0, film.size.y, [&](int y) {
                for (int x = 0; x < film.size.x; ++x) {
                    const size_t i = static_cast<size_t>(y) * film.size.x + x;
                    for (const ivec2& near : {ivec2(x, y) - step, ivec2(x, y) + step}) {
                        if (near != clamp(near, ivec2(0), film.size - 1))
                            continue;
                        // The sharper of the two decides, so each gives what the other takes.
                        const size_t j = static_cast<size_t>(near.y) * film.size.x + near.x;
                        if (const float part = (std::min(due[i], due[j]) - done) / full; part > 0)
                            values[i] += 0.25F * std::min(part, 1.0F) * (before[j] - before[i]);
                    }
                }
            });
        }
        done += full;
    }
}

template void smoothLensNoise(std::vector<float>&, const Film&);
template void smoothLensNoise(std::vector<vec3>&, const Film&);

} // namespace lampwright
