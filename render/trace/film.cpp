#include "render/trace/film.h"

#include "render/rays/parallel.h"
#include "render/scene/color.h"
#include "render/scene/formulas.h"

#include <numeric>

// The filter is an edge-avoiding à-trous wavelet, steered by each pixel's variance as in SVGF (Schied et al. 2017).
// Pictures are held as planes of floats, so that whole rows run through vector registers.

namespace lampwright {
namespace {

using Plane = std::vector<float>;

/// How many variances two pixels may differ by.
struct Tolerance {
    float usual;
    float onMirror; ///< Whose image has edges that no guide knows of.
};

constexpr Tolerance directTolerance{12, 12};
constexpr Tolerance bouncedTolerance{80, 32};
constexpr Tolerance fireflyTolerance{1, 1};

/// The last two take out the grid that long strides leave beside an edge.
constexpr std::array wideStrides{1, 2, 4, 8, 16, 32, 2, 1};
constexpr size_t firstLongStride = 2;
constexpr size_t firstClosingStride = 6;

struct GuidePlanes {
    std::array<Plane, 3> position, normal;
    Plane inverseSlack; ///< Of the distance from the pixel's plane.
    Plane polish, mirror;
};

struct LightPlanes {
    explicit LightPlanes(size_t count) : rgb{Plane(count), Plane(count), Plane(count)}, key(count), variance(count) {}

    vec3 at(size_t i) const { return {rgb[0][i], rgb[1][i], rgb[2][i]}; }
    void set(size_t i, const vec3& light)
    {
        for (int channel = 0; channel < 3; ++channel)
            rgb[channel][i] = light[channel];
    }

    std::array<Plane, 3> rgb;
    Plane key;      ///< The brightness by which pixels are compared.
    Plane variance; ///< Of the key.
};

template <typename Body>
void forEachPixel(const ivec2& size, const Body& body)
{
    tbb::parallel_for(0, size.y, [&](int y) {
        for (int x = 0; x < size.x; ++x)
            body(static_cast<size_t>(y) * size.x + x, ivec2(x, y));
    });
}

/// The values of a pixel and the eight round it, in rising order.
std::array<float, 9> sortedAround(const Plane& plane, const ivec2& size, const ivec2& at)
{
    std::array<float, 9> values{};
    for (int i = 0; i < 9; ++i) {
        const ivec2 near = clamp(at + ivec2(i % 3 - 1, i / 3 - 1), ivec2(0), size - 1);
        const float value = plane[static_cast<size_t>(near.y) * size.x + near.x];
        values[i] = std::isnan(value) ? 0 : value;
    }
    std::ranges::sort(values);
    return values;
}

vec3 meanAt(const Film& film, size_t index)
{
    const Film::Pixel& pixel = film.pixels[index];
    return (pixel.light[Film::Direct] + pixel.light[Film::Bounced]) / static_cast<float>(std::max(film.samples, 1));
}

/// Light is smoothed with the surface's colour divided out, which keeps textures sharp, and outlines too.
vec3 divisorAt(const Film& film, size_t index)
{
    const auto samples = static_cast<float>(film.samples);
    const float met = samples - film.pixels[index].empty;
    return film.pixels[index].albedo + 0.03F * (met > 0 ? met : samples);
}

GuidePlanes guidePlanesOf(const Film& film)
{
    GuidePlanes planes;
    for (Plane* plane : {&planes.position[0], &planes.position[1], &planes.position[2], &planes.normal[0],
                         &planes.normal[1], &planes.normal[2], &planes.inverseSlack, &planes.polish, &planes.mirror})
        plane->resize(film.guides.size());
    forEachPixel(film.size, [&](size_t i, const ivec2&) {
        const Film::Guide& guide = film.guides[i];
        for (int axis = 0; axis < 3; ++axis) {
            planes.position[axis][i] = guide.position[axis];
            planes.normal[axis][i] = guide.normal[axis];
        }
        planes.inverseSlack[i] = guide.pixelSize > 0 ? 1 / guide.pixelSize : 0;
        planes.polish[i] = std::min(film.pixels[i].polish / static_cast<float>(film.samples), 1.0F);
        planes.mirror[i] = std::min(film.pixels[i].mirror / static_cast<float>(film.samples), 1.0F);
    });
    return planes;
}

class Filter {
public:
    explicit Filter(const Film& film)
        : m_film(film),
          m_guides(guidePlanesOf(film)),
          m_light(film.pixels.size()),
          m_scratch(film.pixels.size()),
          m_weights(film.pixels.size()),
          m_fireflies(film.pixels.size(), vec3(0))
    {
    }

    /// With the divisor still divided out.
    std::vector<vec3> run()
    {
        std::vector<vec3> sum(m_film.pixels.size(), vec3(0));
        const auto addLight = [&] {
            forEachPixel(m_film.size, [&](size_t i, const ivec2&) { sum[i] += m_light.at(i); });
        };
        load(Film::Direct);
        poolVariance();
        for (const int stride : {1, 2, 4})
            smooth(stride, directTolerance);
        addLight();

        load(Film::Bounced);
        takeOutFireflies();
        smoothBounced();
        addLight();

        spreadFireflies();
        addLight();
        return sum;
    }

    /// After run(): what spreading the fireflies added to a pixel, in the same measure.
    vec3 gainFromFireflies(size_t index) const { return m_light.at(index) - m_fireflies[index]; }

private:
    void load(Film::Layer layer)
    {
        const auto samples = static_cast<float>(m_film.samples);
        forEachPixel(m_film.size, [&](size_t i, const ivec2&) {
            const Film::Pixel& pixel = m_film.pixels[i];
            const vec3 divisor = divisorAt(m_film, i);
            m_light.set(i, pixel.light[layer] / divisor);
            m_light.key[i] = luminance(m_light.at(i));
            const float sum = luminance(pixel.light[layer]);
            // In the key's own measure, which differs from the sum's where the light has another hue than the surface.
            const float scale = sum > 0 ? m_light.key[i] / sum : 0;
            const float spread = std::max(pixel.squares[layer] - sum * sum / samples, 0.0F);
            m_light.variance[i] = spread * scale * scale * samples / std::max(samples - 1, 1.0F);
        });
    }

    /// A firefly is a pixel that stands above its neighbours by the luck of a sample or two. Left in, it would steer
    /// the filter and become a blot.
    void takeOutFireflies()
    {
        m_scratch.variance = m_light.variance;
        m_scratch.key = m_light.key;
        forEachPixel(m_film.size, [&](size_t i, const ivec2& at) {
            const std::array<float, 9> around = sortedAround(m_scratch.key, m_film.size, at);
            const float key = m_light.key[i];
            const float kept = std::max(around[4], key - 2.5F * std::sqrt(m_light.variance[i]));
            if (key <= around[4] + 3 * (around[4] - around[1]) || kept >= key)
                return;
            // In a mirror it is the glint of a glint, and spread out it would be a halo.
            m_fireflies[i] = m_light.at(i) * ((1 - kept / key) * (1 - m_guides.mirror[i]));
            m_light.set(i, m_light.at(i) * (kept / key));
            m_light.key[i] = kept;
            const float usualVariance = sortedAround(m_scratch.variance, m_film.size, at)[4];
            m_light.variance[i] =
                std::min(m_light.variance[i], usualVariance + (kept - around[4]) * (kept - around[4]));
        });
    }

    void smoothBounced()
    {
        poolVariance();
        for (size_t pass = 0; pass < wideStrides.size(); ++pass) {
            if (pass == firstLongStride)
                trimPeaks(6, 1.1F);
            if (pass >= firstClosingStride) {
                // By now the variance says that no noise is left. A mirror's finest glints still sparkle, too.
                const float onMirror = wideStrides[pass] == 1 ? 2 : 0;
                forEachPixel(m_film.size, [&](size_t i, const ivec2&) {
                    m_light.variance[i] += (0.02F + onMirror * m_guides.mirror[i]) * m_light.key[i] * m_light.key[i] /
                                           static_cast<float>(m_film.samples);
                });
            }
            smooth(wideStrides[pass], bouncedTolerance);
        }
    }

    /// Gives the fireflies' light back, thinly, over all that is about as bright without them.
    void spreadFireflies()
    {
        const Plane key = m_light.key;
        forEachPixel(m_film.size, [&](size_t i, const ivec2&) { m_light.set(i, m_fireflies[i]); });
        for (size_t pass = 0; pass < wideStrides.size(); ++pass) {
            if (pass == firstLongStride)
                trimPeaks(4, 2);
            forEachPixel(m_film.size, [&](size_t i, const ivec2&) {
                m_light.key[i] = key[i];
                m_light.variance[i] = key[i] * key[i] / 2;
            });
            smooth(wideStrides[pass], fireflyTolerance);
        }
    }

    /// Limits each pixel to `factor` times the one of that rank among the nine round it. What the short strides could
    /// not spread, the long ones would copy to other places. A peak in a mirror is a true glint.
    void trimPeaks(int rank, float factor)
    {
        m_scratch.key = m_light.key;
        forEachPixel(m_film.size, [&](size_t i, const ivec2& at) {
            const float most = factor * sortedAround(m_scratch.key, m_film.size, at)[rank];
            if (m_light.key[i] > most && m_guides.mirror[i] < 0.5F) {
                m_light.set(i, m_light.at(i) * (most / m_light.key[i]));
                m_light.key[i] = most;
            }
        });
    }

    /// A few samples say little of their own variance. But a highlight's must not pass to the pixels beside it.
    void poolVariance()
    {
        const bool hasVariance = m_film.samples > 1;
        m_scratch.variance = hasVariance ? m_light.variance : m_light.key;
        forEachPixel(m_film.size, [&](size_t i, const ivec2& at) {
            std::array<float, 9> around = sortedAround(m_scratch.variance, m_film.size, at);
            if (!hasVariance)
                for (float& value : around)
                    value = (value - m_light.key[i]) * (value - m_light.key[i]) / 2;
            const float mean = std::accumulate(around.begin(), around.end(), 0.0F) / 9;
            m_light.variance[i] = glm::mix(mean, std::min(mean, 3 * around[3]), hasVariance ? m_guides.polish[i] : 0);
        });
    }

    void smooth(int stride, const Tolerance& tolerance)
    {
        tbb::parallel_for(0, m_film.size.y, [&](int y) { smoothRow(y, stride, tolerance); });
        std::swap(m_light, m_scratch);
    }

    void smoothRow(int y, int stride, const Tolerance& tolerance)
    {
        const ivec2 size = m_film.size;
        const size_t row = static_cast<size_t>(y) * size.x;
        for (int channel = 0; channel < 3; ++channel)
            std::copy_n(&m_light.rgb[channel][row], size.x, &m_scratch.rgb[channel][row]);
        std::copy_n(&m_light.variance[row], size.x, &m_scratch.variance[row]);
        std::fill_n(&m_weights[row], size.x, 1.0F);
        const float reach = 1 / (1 + 0.1F * static_cast<float>(stride * stride));
        // Only with halves do the levels add up to a smooth tent. Any other kernel leaves a grid in it.
        for (int dy = -stride; dy <= stride; dy += stride) {
            for (int dx = -stride; dx <= stride; dx += stride) {
                if ((dx != 0 || dy != 0) && y + dy >= 0 && y + dy < size.y && std::abs(dx) < size.x)
                    addTap(row + std::max(-dx, 0), size.x - std::abs(dx), ptrdiff_t{dy} * size.x + dx,
                           dx != 0 && dy != 0 ? 0.25F : 0.5F, reach, tolerance);
            }
        }
        for (size_t i = row; i < row + size.x; ++i) {
            const float inverse = 1 / m_weights[i];
            m_scratch.set(i, m_scratch.at(i) * inverse);
            m_scratch.key[i] = luminance(m_scratch.at(i));
            m_scratch.variance[i] *= inverse * inverse;
        }
    }

    /// Adds what the pixels `offset` further on give the `count` pixels from `first`.
    void addTap(size_t first, size_t count, ptrdiff_t offset, float kernel, float reach, Tolerance tolerance)
    {
        // Clang allows no structured binding in an OpenMP loop.
        const Plane &px = m_guides.position[0], &py = m_guides.position[1], &pz = m_guides.position[2];
        const Plane &nx = m_guides.normal[0], &ny = m_guides.normal[1], &nz = m_guides.normal[2];
        const Plane& variance = m_light.variance;
        const auto positive = [](float x) { return x > 0 ? x : 0; };
#pragma omp simd
        for (size_t i = first; i < first + count; ++i) {
            const size_t j = i + offset;
            const float rise = (nx[i] * (px[j] - px[i]) + ny[i] * (py[j] - py[i]) + nz[i] * (pz[j] - pz[i])) *
                               m_guides.inverseSlack[i];
            const float mirror = m_guides.mirror[i];
            const float alike = positive(1 - std::abs(mirror - m_guides.mirror[j]) -
                                         (5 + 60 * mirror) * (1 - nx[i] * nx[j] - ny[i] * ny[j] - nz[i] * nz[j]));
            const float step = m_light.key[j] - m_light.key[i];
            // On polish the steadier pixel decides, or a highlight would bleed.
            const float polish = m_guides.polish[j] + positive(m_guides.polish[i] - m_guides.polish[j]);
            const float noise = variance[i] + variance[j] - polish * std::abs(variance[i] - variance[j]);
            const float allowed = glm::mix(tolerance.usual, tolerance.onMirror, mirror) * noise + glsl::TINY;
            // It ends at nothing, since even a thousandth of a highlight shows.
            const float close = positive(1 - step * step / allowed);
            const float weight = kernel * alike * positive(1 - rise * rise * reach) * close * close;
            m_scratch.rgb[0][i] += weight * m_light.rgb[0][j];
            m_scratch.rgb[1][i] += weight * m_light.rgb[1][j];
            m_scratch.rgb[2][i] += weight * m_light.rgb[2][j];
            m_scratch.variance[i] += weight * weight * variance[j];
            m_weights[i] += weight;
        }
    }

    const Film& m_film;
    GuidePlanes m_guides;
    LightPlanes m_light, m_scratch;
    Plane m_weights;
    std::vector<vec3> m_fireflies;
};

/// The variance of the mean of a pixel's luminance.
float varianceAt(const Film& film, size_t index)
{
    const Film::Pixel& pixel = film.pixels[index];
    const auto samples = static_cast<float>(film.samples);
    float spread = 0;
    for (int layer = 0; layer < Film::LayerCount; ++layer)
        spread += pixel.squares[layer] - luminance(pixel.light[layer]) * luminance(pixel.light[layer]) / samples;
    return std::max(spread, 0.0F) / (samples * samples);
}

/// The filter gives a pixel wholly to the surface at its centre, which makes edges jagged. The mean of the samples'
/// normals tells how much of it another surface covers, and the pixels on either side how the two look.
vec3 withEdgeRestored(const Film& film, const Picture& smoothed, size_t index, const ivec2& at)
{
    if (film.pixels[index].empty > 0)
        return smoothed.pixels[index];
    const vec3 own = film.guides[index].normal;
    const vec3 lean = film.pixels[index].normal / static_cast<float>(film.samples) - own;
    vec3 sum(0);
    float weights = 0;
    for (const ivec2& side : {ivec2(-1, 0), ivec2(1, 0), ivec2(0, -1), ivec2(0, 1)}) {
        if (any(lessThan(at - abs(side), ivec2(0))) || any(greaterThanEqual(at + abs(side), film.size)))
            continue;
        const ptrdiff_t step = ptrdiff_t{side.y} * film.size.x + side.x;
        const vec3 turn = film.guides[index + step].normal - own;
        if (dot(turn, turn) < 0.25F || distance(film.guides[index - step].normal, own) > 0.2F)
            continue;
        const float covered = dot(lean, turn) / dot(turn, turn);
        if (covered > 0 && covered < 0.75F && distance(lean, covered * turn) < 0.1F) {
            sum += mix(smoothed.pixels[index - step], smoothed.pixels[index + step], covered);
            ++weights;
        }
    }
    const float change = weights > 0 ? luminance(sum / weights - meanAt(film, index)) : 0;
    return weights > 0 && change * change < 16 * varianceAt(film, index) ? sum / weights : smoothed.pixels[index];
}

} // namespace

Picture withBackground(Picture picture, const Film& film)
{
    for (size_t i = 0; i < picture.pixels.size() && film.samples > 0; ++i)
        picture.pixels[i] += film.pixels[i].background / static_cast<float>(film.samples);
    return picture;
}

Picture developed(const Film& film)
{
    Picture picture{film.size, std::vector<vec3>(film.pixels.size())};
    forEachPixel(film.size, [&](size_t i, const ivec2&) { picture.pixels[i] = meanAt(film, i); });
    return picture;
}

Picture withFirefliesSpread(const Film& film)
{
    Picture picture = developed(film);
    if (film.samples == 0)
        return picture;
    Filter filter(film);
    filter.run();
    forEachPixel(film.size, [&](size_t i, const ivec2&) {
        const vec3 gain = filter.gainFromFireflies(i) * divisorAt(film, i) / static_cast<float>(film.samples);
        if (std::isfinite(luminance(gain)))
            picture.pixels[i] = max(picture.pixels[i] + gain, 0.0F);
    });
    return picture;
}

Picture denoised(const Film& film)
{
    if (film.samples == 0)
        return developed(film);
    Picture smoothed{film.size, Filter(film).run()};
    forEachPixel(film.size, [&](size_t i, const ivec2&) {
        smoothed.pixels[i] *= divisorAt(film, i) / static_cast<float>(film.samples);
    });
    Picture picture = smoothed;
    forEachPixel(film.size, [&](size_t i, const ivec2& at) {
        picture.pixels[i] = withEdgeRestored(film, smoothed, i, at);
        // The variance of light beyond 1e19 overflows, and such pixels stay as they were traced.
        if (!std::isfinite(luminance(picture.pixels[i])))
            picture.pixels[i] = meanAt(film, i);
    });
    return picture;
}

} // namespace lampwright
