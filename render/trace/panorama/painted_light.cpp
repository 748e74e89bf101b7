#include "render/trace/panorama/painted_light.h"

#include "render/rays/parallel.h"
#include "render/scene/color.h"
#include "render/scene/error.h"
#include "render/trace/sampler.h"

namespace lampwright {
namespace {

class LightPainter {
public:
    LightPainter(Picture& panorama, const Emitter& emitter, const vec3& weight, const RayScene& rays, const dvec3& eye,
                 const std::stop_token& stop)
        : m_panorama(panorama),
          m_emitter(emitter),
          m_weight(weight),
          m_rays(rays),
          m_eye(eye - rays.origin()),
          m_toLight(emitter.position - eye),
          m_progress{stop}
    {
    }

    /// In pixels.
    float radius() const { return m_emitter.angularRadius(m_toLight) / pixelAngle(); }

    /// Sends samples of the light into the pixels that they come from.
    void splat()
    {
        const auto count = static_cast<unsigned>(std::clamp(400 * radius() * radius(), 4096.0F, 2e6F));
        const vec3 centre = m_emitter.shadowTarget(m_toLight, vec2(0)).direction;
        // A point is widened to a disc, whose centre can lie anywhere in a pixel. Programs differ on how much of the
        // sky the rows at the poles stand for, so there it is wide enough to leave those little of its light.
        const bool isNearPole = std::abs(centre.y) > std::cos(4 * pixelAngle());
        const float least = isNearPole ? 3 : 1;
        const float blur = pixelAngle() * std::sqrt(std::max(least * least - radius() * radius(), 0.0F));
        for (unsigned i = 0; i < count; ++i) {
            m_progress.report(0);
            const Sampler sampler{1, i};
            const Arrival arrival = arrivalOf(sampler.pair(0));
            if (arrival.illuminance == vec3(0))
                continue;
            const vec3 way = axesAround(arrival.direction) * vec3(blur * discPoint(sampler.pair(2)), 1);
            const ivec2 pixel =
                clamp(ivec2(panoramaPlaceOf(normalize(way)) * vec2(m_panorama.size)), ivec2(0), m_panorama.size - 1);
            pixelAt(pixel) +=
                m_weight * arrival.illuminance * (length(way) / (static_cast<float>(count) * solidAngleIn(pixel.y)));
        }
    }

    /// Looks at a face from each pixel, which leaves no grain. Returns false, with nothing painted, where what shines
    /// is too thin for the pixels to find its light.
    bool gather()
    {
        const float distance = length(m_toLight);
        const float reach =
            distance > m_emitter.extent() ? std::asin(m_emitter.extent() / distance) + 2 * pixelAngle() : glsl::PI;
        const float leastCosine = std::cos(std::min(reach, glsl::PI)) * distance - 1e-6F;
        const float polar = distance > 0 ? std::acos(std::clamp(m_toLight.y / distance, -1.0F, 1.0F)) : 0;
        const ivec2 size = m_panorama.size;
        const auto rowAt = [&](float angle) { return static_cast<int>(angle / glsl::PI * static_cast<float>(size.y)); };

        std::vector<std::vector<std::pair<int, vec3>>> rows(size.y);
        tbb::parallel_for(std::max(rowAt(polar - reach), 0), std::min(rowAt(polar + reach) + 1, size.y), [&](int y) {
            m_progress.report(0);
            for (int x = 0; x < size.x; ++x)
                if (dot(panoramaDirectionAt((vec2(x, y) + 0.5F) / vec2(size)), m_toLight) >= leastCosine)
                    rows[y].emplace_back(x, faceLuminanceIn({x, y}));
        });
        m_progress.report(0);

        double found = 0;
        for (int y = 0; y < size.y; ++y)
            for (const auto& [x, value] : rows[y])
                found += luminance(value) * solidAngleIn(y);
        const double whole = sampledLux();
        if (!(found > 0) || std::abs(found - whole) > 0.02 * whole)
            return false;
        for (int y = 0; y < size.y; ++y)
            for (const auto& [x, value] : rows[y])
                pixelAt({x, y}) += m_weight * value * static_cast<float>(whole / found);
        return true;
    }

private:
    float pixelAngle() const
    {
        return glsl::PI *
               std::max(2 / static_cast<float>(m_panorama.size.x), 1 / static_cast<float>(m_panorama.size.y));
    }

    float solidAngleIn(int row) const
    {
        const dvec2 size = m_panorama.size;
        return static_cast<float>(2 * pi * (std::cos(pi * row / size.y) - std::cos(pi * (row + 1) / size.y)) / size.x);
    }

    vec3& pixelAt(const ivec2& pixel)
    {
        return m_panorama.pixels[static_cast<size_t>(pixel.y) * m_panorama.size.x + pixel.x];
    }

    vec3 shaded(const Arrival& arrival) const
    {
        if (!m_emitter.shadows || arrival.illuminance == vec3(0))
            return arrival.illuminance;
        return arrival.illuminance * m_rays.transmittance({m_eye, arrival.direction, arrival.distance});
    }

    /// From one point of the body, after shadows.
    Arrival arrivalOf(const vec2& u) const
    {
        Arrival arrival = m_emitter.sample(m_toLight, u);
        if (!m_emitter.isExtended() && arrival.illuminance != vec3(0)) {
            // A bulb or a sun lights as its centre does, so its rim makes up for its slant.
            const ShadowTarget target = m_emitter.shadowTarget(m_toLight, u);
            const float slant = std::max(dot(target.direction, arrival.direction), 0.05F);
            arrival = {target.direction, target.distance, arrival.illuminance / slant};
        }
        arrival.illuminance = shaded(arrival);
        return arrival;
    }

    double sampledLux() const
    {
        constexpr unsigned count = 16384;
        double sum = 0;
        for (unsigned i = 0; i < count; ++i)
            sum += luminance(arrivalOf(Sampler{2, i}.pair(0)).illuminance);
        return sum / count;
    }

    vec3 faceLuminanceIn(const ivec2& pixel) const
    {
        constexpr int taps = 13; // A Fibonacci lattice, in which no two share a row or a column.
        vec3 sum(0);
        for (int tap = 0; tap < taps; ++tap) {
            const vec2 within = (vec2(tap, tap * 8 % taps) + 0.5F) / float{taps};
            const Arrival arrival =
                m_emitter.along(m_toLight, panoramaDirectionAt((vec2(pixel) + within) / vec2(m_panorama.size)));
            sum += shaded(arrival) * arrival.density;
        }
        return sum / float{taps};
    }

    Picture& m_panorama;
    const Emitter& m_emitter;
    vec3 m_weight;
    const RayScene& m_rays;
    vec3 m_eye;
    vec3 m_toLight;
    Progress m_progress;
};

} // namespace

void paintLight(Picture& panorama, const Emitter& emitter, const vec3& weight, const RayScene& rays, const dvec3& eye,
                const std::stop_token& stop)
{
    LightPainter painter(panorama, emitter, weight, rays, eye, stop);
    if (!emitter.isExtended() || painter.radius() < 4 || !painter.gather())
        painter.splat();
}

} // namespace lampwright
