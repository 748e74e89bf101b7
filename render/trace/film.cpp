#include "render/trace/film.h"

#include "render/rays/parallel.h"
#include "render/scene/color.h"
#include "render/scene/formulas.h"

// The filter is an edge-avoiding à-trous wavelet, steered by each pixel's variance as in SVGF (Schied et al. 2017).
// Pictures are held as planes of floats, so that whole rows run through vector registers.

namespace lampwright {
namespace {

using Plane = std::vector<float>;

/// For each layer: how many doublings of the filter's reach, and how many variances two pixels may differ by.
constexpr std::array<int, Film::LayerCount> filterLevels = {3, 6};
constexpr std::array<float, Film::LayerCount> filterTolerance = {6, 40};

struct GuidePlanes {
    std::array<Plane, 3> position, normal;
    Plane inverseSlack; ///< Of the distance from the pixel's plane.
};

struct LightPlanes {
    explicit LightPlanes(size_t count) : rgb{Plane(count), Plane(count), Plane(count)}, variance(count) {}

    std::array<Plane, 3> rgb;
    Plane variance;
};

template <typename Body>
void forEachPixel(const ivec2& size, const Body& body)
{
    tbb::parallel_for(0, size.y, [&](int y) {
        for (int x = 0; x < size.x; ++x)
            body(static_cast<size_t>(y) * size.x + x, ivec2(x, y));
    });
}

vec3 meanAt(const Film& film, size_t index)
{
    const Film::Pixel& pixel = film.pixels[index];
    return (pixel.light[Film::Direct] + pixel.light[Film::Bounced]) / static_cast<float>(std::max(film.samples, 1));
}

/// Light is smoothed with the surface's colour divided out, which keeps textures sharp.
vec3 divisorAt(const Film& film, size_t index)
{
    return film.pixels[index].albedo + 0.03F * static_cast<float>(film.samples);
}

GuidePlanes guidePlanesOf(const Film& film)
{
    GuidePlanes planes;
    for (Plane* plane : {&planes.position[0], &planes.position[1], &planes.position[2], &planes.normal[0],
                         &planes.normal[1], &planes.normal[2], &planes.inverseSlack})
        plane->resize(film.guides.size());
    forEachPixel(film.size, [&](size_t i, const ivec2&) {
        const Film::Guide& guide = film.guides[i];
        for (int axis = 0; axis < 3; ++axis) {
            planes.position[axis][i] = guide.position[axis];
            planes.normal[axis][i] = guide.normal[axis];
        }
        planes.inverseSlack[i] = guide.pixelSize > 0 ? 1 / guide.pixelSize : 0;
    });
    return planes;
}

/// Fills `planes` with one layer. The variance is pooled over neighbours, since a few samples say little of their own.
void fillLightPlanes(const Film& film, int layer, LightPlanes& planes, LightPlanes& scratch)
{
    const auto samples = static_cast<float>(film.samples);
    Plane& brightness = scratch.rgb[0];
    forEachPixel(film.size, [&](size_t i, const ivec2&) {
        const Film::Pixel& pixel = film.pixels[i];
        const vec3 divisor = divisorAt(film, i);
        const vec3 light = pixel.light[layer] / divisor;
        for (int channel = 0; channel < 3; ++channel)
            planes.rgb[channel][i] = light[channel];
        brightness[i] = luminance(light);
        const float sum = luminance(pixel.light[layer]);
        const float spread = std::max(pixel.squares[layer] - sum * sum / samples, 0.0F);
        scratch.variance[i] =
            spread * samples / (std::max(samples - 1, 1.0F) * luminance(divisor) * luminance(divisor));
    });
    forEachPixel(film.size, [&](size_t i, const ivec2& at) {
        float pooled = 0;
        for (int dy = -1; dy <= 1; ++dy) {
            for (int dx = -1; dx <= 1; ++dx) {
                const ivec2 near = clamp(at + ivec2(dx, dy), ivec2(0), film.size - 1);
                const size_t j = static_cast<size_t>(near.y) * film.size.x + near.x;
                const float step = brightness[j] - brightness[i];
                pooled += film.samples > 1 ? scratch.variance[j] : step * step / 2;
            }
        }
        planes.variance[i] = pooled / 9;
    });
}

/// Adds to `sums` and `weights` what the pixels `offset` further on give the `count` pixels from `first`.
void addTap(const GuidePlanes& guides, const LightPlanes& light, LightPlanes& sums, Plane& weights, size_t first,
            size_t count, ptrdiff_t offset, float kernel, float reach, float tolerance)
{
    // Clang allows no structured binding in an OpenMP loop.
    const Plane &px = guides.position[0], &py = guides.position[1], &pz = guides.position[2];
    const Plane &nx = guides.normal[0], &ny = guides.normal[1], &nz = guides.normal[2];
    const Plane &r = light.rgb[0], &g = light.rgb[1], &b = light.rgb[2];
    const auto positive = [](float x) { return x > 0 ? x : 0; };
#pragma omp simd
    for (size_t i = first; i < first + count; ++i) {
        const size_t j = i + offset;
        const float rise =
            (nx[i] * (px[j] - px[i]) + ny[i] * (py[j] - py[i]) + nz[i] * (pz[j] - pz[i])) * guides.inverseSlack[i];
        const float alike = positive(5 * (nx[i] * nx[j] + ny[i] * ny[j] + nz[i] * nz[j]) - 4);
        const float step = 0.2126F * (r[j] - r[i]) + 0.7152F * (g[j] - g[i]) + 0.0722F * (b[j] - b[i]);
        const float allowed = tolerance * (light.variance[i] + light.variance[j]) + glsl::TINY;
        const float close = allowed / (allowed + step * step);
        const float weight = kernel * alike * positive(1 - rise * rise * reach) * close * close * close;
        sums.rgb[0][i] += weight * r[j];
        sums.rgb[1][i] += weight * g[j];
        sums.rgb[2][i] += weight * b[j];
        sums.variance[i] += weight * weight * light.variance[j];
        weights[i] += weight;
    }
}

void smoothRow(const ivec2& size, int y, int stride, float tolerance, const GuidePlanes& guides,
               const LightPlanes& light, LightPlanes& result, Plane& weights)
{
    const size_t row = static_cast<size_t>(y) * size.x;
    for (int channel = 0; channel < 3; ++channel)
        std::copy_n(&light.rgb[channel][row], size.x, &result.rgb[channel][row]);
    std::copy_n(&light.variance[row], size.x, &result.variance[row]);
    std::fill_n(&weights[row], size.x, 1.0F);
    const float reach = 1 / (1 + 0.1F * static_cast<float>(stride * stride));
    for (int dy = -stride; dy <= stride; dy += stride) {
        for (int dx = -stride; dx <= stride; dx += stride) {
            if ((dx != 0 || dy != 0) && y + dy >= 0 && y + dy < size.y && std::abs(dx) < size.x)
                addTap(guides, light, result, weights, row + std::max(-dx, 0), size.x - std::abs(dx),
                       ptrdiff_t{dy} * size.x + dx, dx != 0 && dy != 0 ? 0.36F : 0.6F, reach, tolerance);
        }
    }
#pragma omp simd
    for (size_t i = row; i < row + size.x; ++i) {
        const float inverse = 1 / weights[i];
        for (Plane& channel : result.rgb)
            channel[i] *= inverse;
        result.variance[i] *= inverse * inverse;
    }
}

} // namespace

Picture developed(const Film& film)
{
    Picture picture{film.size, std::vector<vec3>(film.pixels.size())};
    forEachPixel(film.size, [&](size_t i, const ivec2&) { picture.pixels[i] = meanAt(film, i); });
    return picture;
}

Picture denoised(const Film& film)
{
    const size_t count = film.pixels.size();
    Picture picture{film.size, std::vector<vec3>(count, vec3(0))};
    if (film.samples == 0)
        return picture;
    const GuidePlanes guides = guidePlanesOf(film);
    LightPlanes light(count);
    LightPlanes scratch(count);
    Plane weights(count);
    for (int layer = 0; layer < Film::LayerCount; ++layer) {
        fillLightPlanes(film, layer, light, scratch);
        for (int level = 0; level < filterLevels[layer]; ++level) {
            tbb::parallel_for(0, film.size.y, [&](int y) {
                smoothRow(film.size, y, 1 << level, filterTolerance[layer], guides, light, scratch, weights);
            });
            std::swap(light, scratch);
        }
        forEachPixel(film.size, [&](size_t i, const ivec2&) {
            picture.pixels[i] += vec3(light.rgb[0][i], light.rgb[1][i], light.rgb[2][i]) * divisorAt(film, i) /
                                 static_cast<float>(film.samples);
        });
    }
    // The variance of light beyond 1e19 overflows, and such pixels stay as they were traced.
    forEachPixel(film.size, [&](size_t i, const ivec2&) {
        if (!std::isfinite(luminance(picture.pixels[i])))
            picture.pixels[i] = meanAt(film, i);
    });
    return picture;
}

} // namespace lampwright
