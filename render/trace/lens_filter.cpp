#include "render/trace/lens_filter.h"

#include "render/rays/parallel.h"

namespace lampwright {
namespace {

/// In square pixels, each way. At 64 samples it widens a blur circle by 7%.
float smoothingVarianceOf(const Film::Pixel& pixel, int samples)
{
    const float blur = std::max(pixel.blur - 0.5F, 0.0F);
    return blur * blur * std::min(0.3F / std::sqrt(static_cast<float>(samples)), 0.08F);
}

} // namespace

void BlurredGuide::add(Film::Pixel& pixel, double blur, const std::optional<Film::Guide>& surface)
{
    pixel.blur = static_cast<float>(pixel.blur < 0 ? blur : std::min<double>(pixel.blur, blur));
    ++m_samples;
    if (!surface)
        return;
    m_sum = {m_sum.position + surface->position, m_sum.normal + surface->normal, m_sum.pixelSize + surface->pixelSize};
    ++m_hits;
}

Film::Guide BlurredGuide::settled(const Film::Pixel& pixel, const Film::Guide& centre) const
{
    if (pixel.blur < 1 || m_samples == 0)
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
