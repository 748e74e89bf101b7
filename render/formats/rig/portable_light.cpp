#include "render/formats/rig/portable_light.h"

#include "render/lights/emitter.h"
#include "render/scene/shots.h"
#include "render/scene/subject.h"

namespace lampwright {
namespace {

using PortableForm = PortableLight::Form;

/// No renderer has a parallel beam from a face, so it gets this half angle.
constexpr double narrowestPortableBeam = pi / 360;
/// A face gives next to nothing along itself, however bright it is.
constexpr float flattestCosine = 0.02F;

Picture pictureOf(const ivec2& size, const std::function<vec3(const vec2&)>& colorAt)
{
    Picture picture{size};
    picture.pixels.reserve(static_cast<size_t>(size.x) * size.y);
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x)
            picture.pixels.push_back(colorAt((vec2(x, y) + 0.5F) / vec2(size)));
    return picture;
}

/// The parts of a profile's flux that go backwards, and within 5° of sideways.
dvec2 backAndSideOf(const Photometry& photometry)
{
    dvec3 sums(0);
    for (int ring = 0; ring < 180; ++ring) {
        const double gamma = ring + 0.5;
        for (int plane = 0; plane < 36; ++plane)
            sums += photometry.candelaAt(10.0 * plane, gamma) * std::sin(glm::radians(gamma)) *
                    dvec3(gamma > 90 ? 1 : 0, std::abs(gamma - 90) < 5 ? 1 : 0, 1);
    }
    return sums.z > 0 ? dvec2(sums) / sums.z : dvec2(0);
}

class PortableRig {
public:
    std::vector<PortableLight> lights;

    void add(Light light, const QString& name)
    {
        const bool isOn = std::exchange(light.enabled, true);
        const Emitter emitter = emitterOf(light);
        const dvec3 weight = weightOf(light);
        const double strength = largestOf(weight);
        const PortableLight start{.name = name,
                                  .position = emitter.position,
                                  .aim = emitter.aim,
                                  .color = strength > 0 ? weight / strength : dvec3(1),
                                  .strength = strength,
                                  .isOn = isOn,
                                  .isVisible = isSky(light) ? light.isBackground : light.visible,
                                  .castsShadows = light.shadows,
                                  .range = emitter.inverseRange > 0 ? light.range : std::nullopt,
                                  .image = imageOf(emitter)};
        match(
            emitter.body, [&](const body::Dome&) { addDome(start, emitter); },
            [&](const body::Distant&) { addAs(start, PortableForm::Distant, dvec2(light.diameter)); },
            [&](const body::Sphere& sphere) { addSphere(start, emitter, 2.0 * sphere.radius); },
            [&](const body::Rectangle& face) {
                addFace(start, emitter, PortableForm::Rectangle, 2.0F * face.halfSize);
            },
            [&](const body::Disc& face) { addFace(start, emitter, PortableForm::Disc, 2.0F * face.halfSize); },
            [&](const body::Tube& tube) {
                const dvec2 size = 2.0 * dvec2(tube.halfLength, tube.radius);
                addAs(start, PortableForm::Tube, size).strength /= pi * pi * size.x * size.y;
            });
    }

private:
    enum class Side { All, Front, Back };

    PortableLight& addAs(const PortableLight& start, PortableForm form, const dvec2& size)
    {
        PortableLight& light = lights.emplace_back(start);
        light.form = form;
        light.size = size;
        return light;
    }

    void addDome(const PortableLight& start, const Emitter& emitter)
    {
        const dmat3 turn(emitter.sky()->turn);
        addAs(start, PortableForm::Dome, dvec2(0)).aim = aimOf(-turn[2], turn[0]);
    }

    void addSphere(const PortableLight& start, const Emitter& emitter, double diameter)
    {
        PortableLight& light = addAs(start, PortableForm::Sphere, dvec2(diameter));
        light.reach = widestAngleOf(emitter.distribution);
        const auto* cone = std::get_if<distribution::Cone>(&emitter.distribution);
        if (cone && !cone->gobo && cone->exponent == 0 && !cone->baffle.isSet())
            light.softEdge = std::min(2 * std::asin(std::sqrt(cone->innerVersine / 2.0)), light.reach);
        else if (!std::holds_alternative<distribution::Even>(emitter.distribution))
            light.pattern = patternOf(emitter.distribution, Side::All, 1);
    }

    void addFace(const PortableLight& start, const Emitter& emitter, PortableForm form, const dvec2& size)
    {
        const double area = size.x * size.y * (form == PortableForm::Disc ? pi / 4 : 1);
        if (const auto* profile = std::get_if<distribution::Profile>(&emitter.distribution)) {
            const auto [known, isNew] = m_sides.try_emplace(profile->photometry.get());
            if (isNew)
                known->second = backAndSideOf(*profile->photometry);
            if (known->second.y > 0.04) // It glows at its sides, as no face can.
                return addSphere(start, emitter, std::min({size.x, size.y, 0.1}));
            for (const Side side : {Side::Front, Side::Back})
                if ((side == Side::Back ? known->second.x : 1 - known->second.x) > 0.002)
                    addProfiledFace(addAs(start, form, size), emitter, side, area);
            return;
        }
        PortableLight& light = addAs(start, form, size);
        light.reach = std::max(widestAngleOf(emitter.distribution), narrowestPortableBeam);
        const double headOn = 1 / (pi * std::pow(std::sin(light.reach), 2));
        light.strength *= headOn / area;
        if (baffleIn(emitter.distribution))
            light.pattern = patternOf(emitter.distribution, Side::Front, headOn);
    }

    void addProfiledFace(PortableLight& light, const Emitter& emitter, Side side, double area)
    {
        light.reach = pi / 2;
        light.strength /= area;
        light.pattern = patternOf(emitter.distribution, side, 1);
        if (side == Side::Back) {
            light.name += " back";
            light.aim = aimOf(-light.aim.direction, light.aim.across);
        }
    }

    /// The distribution over `unit`; for a face, also over the cosine that a renderer multiplies by.
    std::shared_ptr<const LightPattern> patternOf(const Distribution& distribution, Side side, double unit)
    {
        for (const auto& [known, knownSide, pattern] : m_patterns)
            if (knownSide == side && known == distribution)
                return pattern;
        const auto factor = [distribution, side, unit = static_cast<float>(unit)](const vec3& local) {
            const vec3 intensity = intensityOf(distribution, side == Side::Back ? local * vec3(1, -1, -1) : local);
            return intensity / (side == Side::All ? unit : unit * std::max(local.z, flattestCosine));
        };
        const auto* cone = std::get_if<distribution::Cone>(&distribution);
        const auto pattern = std::make_shared<const LightPattern>(factor, cone && cone->gobo ? 512 : 256);
        m_patterns.emplace_back(distribution, side, pattern);
        return pattern;
    }

    std::shared_ptr<const Picture> imageOf(const Emitter& emitter)
    {
        if (const distribution::Sky* sky = emitter.sky()) {
            std::shared_ptr<const Picture> own = sky->map->picture();
            if (own->size.x >= own->size.y)
                return own;
            return std::make_shared<const Picture>(pictureOf(
                {512, 256}, [&](const vec2& place) { return sky->map->luminanceFrom(panoramaDirectionAt(place)); }));
        }
        std::shared_ptr<const Picture>& image = m_images[emitter.image];
        if (emitter.image && !image)
            image = std::make_shared<const Picture>(
                pictureOf(ivec2(FaceImage::side), [&](const vec2& place) { return emitter.image->at(place); }));
        return image;
    }

    std::vector<std::tuple<Distribution, Side, std::shared_ptr<const LightPattern>>> m_patterns;
    std::map<std::shared_ptr<const FaceImage>, std::shared_ptr<const Picture>> m_images;
    std::map<const Photometry*, dvec2> m_sides;
};

} // namespace

std::vector<PortableLight> portableLightsOf(const Scene& scene)
{
    const Scene shot{.camera = scene.cameras.empty() ? scene.camera : cameraOf(scene.cameras.front()),
                     .lights = scene.lights};
    PortableRig rig;
    for (const Light& light : pictureLights(shot, View::Lit)) {
        rig.add(light, light.name);
        if (isSky(light))
            if (const Light sun = sunOf(light); sun.illuminance > 0)
                rig.add(sun, light.name + " sun");
    }
    return std::move(rig.lights);
}

std::vector<NamedCamera> portableCamerasOf(const Scene& scene)
{
    std::vector<NamedCamera> cameras = scene.cameras;
    cameras.push_back(namedCameraOf(scene.camera, 16.0 / 9));
    cameras.back().name = workingViewNameOf(scene);
    return cameras;
}

Picture patternImageOf(const PortableLight& light)
{
    const auto reach = static_cast<float>(light.reach);
    return pictureOf(ivec2(light.pattern->side), [&](const vec2& place) {
        const vec2 point = vec2(2, -2) * (place - 0.5F);
        const float angle = reach * std::min(length(point), 0.998F);
        return light.pattern->factor({std::sin(angle) * normalize(point), std::cos(angle)});
    });
}

} // namespace lampwright
