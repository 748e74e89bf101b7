#include "render/lights/sky_map.h"

#include "render/lights/blurred_panorama.h"
#include "render/scene/color.h"
#include "render/scene/formulas.h"

#include <deque>
#include <mutex>
#include <numeric>

namespace lampwright {
namespace {

constexpr ivec2 formulaCells(96, 48);
constexpr ivec2 imageCells(256, 128);

Picture drawnSky(const SkyMap& map, const ivec2& size)
{
    Picture picture{size};
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x)
            picture.pixels.push_back(map.luminanceFrom(panoramaDirectionAt((vec2(x, y) + 0.5F) / vec2(size))));
    return picture;
}

/// The interval of `upTo` that holds `u`, which becomes its place within that.
int intervalOf(std::span<const float> upTo, float& u)
{
    const auto above = std::upper_bound(upTo.begin() + 1, upTo.end() - 1, u);
    u = std::clamp((u - above[-1]) / (above[0] - above[-1] + glsl::TINY), 1e-4F, 1 - 1e-4F);
    return static_cast<int>(above - upTo.begin()) - 1;
}

void addCumulative(std::span<const double> weights, std::vector<float>& upTo)
{
    const double total = std::reduce(weights.begin(), weights.end());
    upTo.push_back(0);
    for (double sum = 0; const double weight : weights)
        upTo.push_back(static_cast<float>((sum += weight) / total));
}

} // namespace

vec2 panoramaPlaceOf(const vec3& direction)
{
    return {0.5F + std::atan2(direction.x, -direction.z) / (2 * glsl::PI),
            std::acos(std::clamp(direction.y, -1.0F, 1.0F)) / glsl::PI};
}

vec3 panoramaDirectionAt(const vec2& place)
{
    const float azimuth = 2 * glsl::PI * (place.x - 0.5F);
    const float level = std::sin(glsl::PI * place.y);
    return {level * std::sin(azimuth), std::cos(glsl::PI * place.y), -level * std::cos(azimuth)};
}

SkyMap::SkyMap(const Formula& formula) : m_formula(formula), m_size(formulaCells)
{
    tabulate(drawnSky(*this, m_size));
    const float level = luminance(illuminance({0, 1, 0}));
    m_gain = level > 0 ? formula.illuminance / level : 0;
    for (Cell& cell : std::span(m_cells).first(m_cells.size() / 2))
        cell.lux *= m_gain;
    prepareSampling();
}

SkyMap::SkyMap(Picture picture) : m_picture(std::make_shared<const Picture>(std::move(picture))), m_size(imageCells)
{
    m_blurred = std::make_shared<const BlurredPanorama>(*m_picture);
    const bool fillsCells = m_picture->size % m_size == ivec2(0) || all(greaterThan(m_picture->size, 8 * m_size));
    tabulate(fillsCells ? *m_picture : drawnSky(*this, m_size * clamp(2 * m_picture->size / m_size, 2, 8)));
    prepareSampling();
}

std::shared_ptr<const SkyMap> SkyMap::of(const Daylight& daylight, double ground)
{
    // With no light its weight is 0, and any map will do.
    const double skyPart = daylight.levelLux() > 0 ? daylight.illuminance / daylight.levelLux() : 1;
    const dvec3 levelColor = mix(daylight.sunColor, mix(daylight.zenithColor, daylight.horizonColor, 0.6), skyPart);
    const bool needsSun = daylight.shape.followsSun() || daylight.haloColor != daylight.zenithColor;
    const Formula formula{.shape = daylight.shape,
                          .towardsSun = needsSun ? daylight.towardsSun : dvec3(0, 1, 0),
                          .illuminance = static_cast<float>(skyPart),
                          .ground = levelColor * ground / pi,
                          .zenithColor = daylight.zenithColor,
                          .horizonColor = daylight.horizonColor,
                          .haloColor = daylight.haloColor};
    static std::mutex mutex;
    static std::deque<std::shared_ptr<const SkyMap>> latest;
    const std::scoped_lock lock(mutex);
    for (const std::shared_ptr<const SkyMap>& map : latest)
        if (map->m_formula == formula)
            return map;
    latest.resize(std::min<size_t>(latest.size(), 7));
    return latest.emplace_front(std::make_shared<const SkyMap>(formula));
}

float SkyMap::rowTop(int row) const
{
    return std::cos(glsl::PI * static_cast<float>(row) / static_cast<float>(m_size.y));
}

void SkyMap::tabulate(const Picture& picture)
{
    m_cells.resize(static_cast<size_t>(m_size.x) * m_size.y);
    std::vector<vec3> headings;
    headings.reserve(picture.size.x);
    for (int x = 0; x < picture.size.x; ++x)
        headings.push_back(panoramaDirectionAt(vec2((x + 0.5) / picture.size.x, 0.5)));
    for (int y = 0; y < picture.size.y; ++y) {
        const double from = pi * y / picture.size.y;
        const double to = pi * (y + 1) / picture.size.y;
        const double band = std::cos(from) - std::cos(to);
        const auto solidAngle = static_cast<float>(2 * pi * band / picture.size.x);
        // The means of the sine and the cosine over the band.
        const auto level = static_cast<float>((to - from - (std::sin(2 * to) - std::sin(2 * from)) / 2) / (2 * band));
        const vec3 rise(0, (std::cos(from) + std::cos(to)) / 2, 0);
        Cell* row = &m_cells[static_cast<size_t>(y * m_size.y / picture.size.y) * m_size.x];
        for (int x = 0; x < picture.size.x; ++x) {
            Cell& cell = row[x * m_size.x / picture.size.x];
            const vec3 lux = picture.at(x, y) * solidAngle;
            cell.lux += lux;
            cell.direction += luminance(lux) * (level * headings[x] + rise);
        }
    }
    for (Cell& cell : m_cells)
        cell.direction /= luminance(cell.lux) + glsl::TINY;
}

void SkyMap::prepareSampling()
{
    const auto solidAngleIn = [&](int row) { return 2 * pi * (rowTop(row) - rowTop(row + 1)) / m_size.x; };
    const auto luxAt = [&](int x, int y) {
        const vec3& lux = m_cells[std::clamp(y, 0, m_size.y - 1) * m_size.x + (x + m_size.x) % m_size.x].lux;
        return double{std::max(luminance(lux), 0.1F * largestOf(lux))};
    };
    double total = 1e-30;
    for (const Cell& cell : m_cells)
        total += luminance(cell.lux);
    m_meanIlluminance = static_cast<float>(total / 4);

    std::vector<double> rows;
    std::vector<double> weights(m_size.x);
    for (int y = 0; y < m_size.y; ++y) {
        const double even = total * solidAngleIn(y) / (4 * pi);
        for (int x = 0; x < m_size.x; ++x) {
            // Pixels are blended, so a bright one spills into the next cell.
            weights[x] = luxAt(x, y) + 0.01 * even +
                         0.05 * (luxAt(x - 1, y) + luxAt(x + 1, y) + luxAt(x, y - 1) + luxAt(x, y + 1));
            m_densities.push_back(static_cast<float>(weights[x] / total / solidAngleIn(y)));
            m_unevenness += static_cast<float>(std::max(luxAt(x, y) - 3 * even, 0.0) / total);
        }
        rows.push_back(std::reduce(weights.begin(), weights.end()));
        addCumulative(weights, m_cellsUpTo);
    }
    addCumulative(rows, m_rowsUpTo);
    const auto scale = static_cast<float>(total / std::reduce(rows.begin(), rows.end()));
    for (float& density : m_densities)
        density *= scale;
    m_unevenness = std::min(m_unevenness, 1.0F);
}

vec3 SkyMap::luminanceFrom(const vec3& direction) const
{
    if (!m_formula)
        return blendedAt(*m_picture, panoramaPlaceOf(direction));
    const Formula& sky = *m_formula;
    if (direction.y < 0)
        return sky.ground;
    const float cosFromSun = dot(direction, sky.towardsSun);
    const float lowness = (1 - direction.y) * (1 - direction.y);
    const vec3 color = mix(sky.zenithColor, sky.horizonColor, lowness * lowness * lowness);
    const float halo = (0.85F + 0.15F * lowness) / (1 + (1 - cosFromSun) * (24 - 20 * lowness));
    return mix(color, sky.haloColor, halo) * (m_gain * sky.shape.luminanceAt(direction.y, cosFromSun));
}

vec3 SkyMap::luminanceRound(const vec3& direction, float angle) const
{
    if (m_blurred)
        return m_blurred->at(*m_picture, panoramaPlaceOf(direction), angle);
    // Only the horizon is sharp.
    const vec3 above = normalize(vec3(direction.x, std::max(direction.y, angle / 2 + 1e-6F), direction.z));
    return mix(luminanceFrom({0, -1, 0}), luminanceFrom(above), glm::smoothstep(-angle - 1e-6F, angle, direction.y));
}

vec3 SkyMap::illuminance(const vec3& normal) const
{
    dvec3 sum(0);
    for (const Cell& cell : m_cells)
        sum += cell.lux * std::max(dot(normal, cell.direction), 0.0F);
    return sum;
}

vec3 SkyMap::sample(const vec2& u) const
{
    vec2 within = u;
    const int row = intervalOf(m_rowsUpTo, within.x);
    const size_t stride = m_size.x + 1;
    const int column = intervalOf(std::span(m_cellsUpTo).subspan(row * stride, stride), within.y);
    const float rise = glm::mix(rowTop(row), rowTop(row + 1), within.x);
    const vec3 heading =
        panoramaDirectionAt({(static_cast<float>(column) + within.y) / static_cast<float>(m_size.x), 0.5F});
    const float level = std::sqrt(std::max(1 - rise * rise, 0.0F));
    return {level * heading.x, rise, level * heading.z};
}

float SkyMap::density(const vec3& direction) const
{
    const ivec2 cell = clamp(ivec2(panoramaPlaceOf(direction) * vec2(m_size)), ivec2(0), m_size - 1);
    return m_densities[cell.y * m_size.x + cell.x];
}

std::shared_ptr<const Picture> SkyMap::picture() const
{
    return m_picture ? m_picture : std::make_shared<const Picture>(drawnSky(*this, {128, 256}));
}

} // namespace lampwright
