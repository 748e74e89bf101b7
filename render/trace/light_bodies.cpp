#include "render/trace/light_bodies.h"

#include "render/scene/sky.h"
#include "render/scene/subject.h"

namespace lampwright {
namespace {

/// All that a small light gives the ray's origin, spread over a disc of radius `blur` that fades to its rim.
vec3 spreadLuminanceOf(const Emitter& emitter, const Ray& ray, double blur)
{
    const Arrival arrival = emitter.sample(vec3(emitter.position - ray.origin), vec2(0.5F));
    const dvec3 miss = (dvec3(arrival.direction) - ray.direction) / blur;
    return arrival.illuminance * static_cast<float>(2 * std::max(1 - dot(miss, miss), 0.0) / (pi * blur * blur));
}

} // namespace

LightBodies::LightBodies(const Scene& scene) : m_sources(std::make_shared<std::vector<Source>>())
{
    constexpr double afar = 1e9;
    for (const Light& light : withSuns(pictureLights(scene, View::Lit))) {
        if (isSky(light) || (weightOf(light) == dvec3(0) && !light.visible))
            continue;
        Fixture fixture = fixtureOf(light, scene.rooms);
        const Emitter& emitter = fixture.emitter;
        Ball ball{emitter.isDistant() ? -afar * emitter.aim.direction : emitter.position, 0};
        if (!light.visible && fixture.pieces.size() > 1)
            fixture.pieces.resize(1);
        for (const FixturePiece& piece : fixture.pieces) {
            const double reach = piece.form == FixturePiece::Form::Ball ? piece.halfSize.x : length(piece.halfSize);
            ball.radius = std::max(ball.radius, distance(piece.centre, ball.centre) + reach);
        }
        m_sources->push_back({ball, std::move(fixture), light.id, vec3(weightOf(light)), light.visible});
    }
    if (!m_sources->empty())
        addNodes(*m_sources);
}

void LightBodies::addNodes(std::span<Source> sources)
{
    Box box;
    for (const Source& source : sources)
        box.include(source.ball.centre);
    Ball ball{box.centre(), 0};
    for (const Source& source : sources)
        ball.radius = std::max(ball.radius, distance(source.ball.centre, ball.centre) + source.ball.radius);
    const size_t index = m_nodes.size();
    m_nodes.push_back({ball, 0, sources.size() == 1 ? sources.data() : nullptr});
    if (sources.size() > 1) {
        const dvec3 size = box.size();
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.z >= size.y ? 2 : 1;
        std::ranges::stable_sort(sources, {}, [&](const Source& source) { return source.ball.centre[axis]; });
        addNodes(sources.first(sources.size() / 2));
        addNodes(sources.subspan(sources.size() / 2));
    }
    m_nodes[index].next = m_nodes.size();
}

std::optional<LightBodies::Stop> LightBodies::look(const Ray& ray, double length, double blur,
                                                   std::vector<Glow>& glows) const
{
    glows.clear();
    std::optional<Stop> stop;
    for (size_t index = 0; index < m_nodes.size();) {
        const auto& [ball, next, source] = m_nodes[index];
        const dvec3 way = ball.centre - ray.origin;
        const double gap = glm::length(way);
        const dvec3 nearest = std::clamp(dot(way, ray.direction), 0.0, length) * ray.direction;
        const bool isMet = distance(way, nearest) <= ball.radius + blur * (gap + ball.radius);
        index = isMet ? index + 1 : next;
        if (!isMet || !source || (blur == 0 && !source->isVisible))
            continue;
        const Fixture& fixture = source->fixture;
        if (ball.radius < blur * gap) {
            glows.push_back({source->light, source->weight * spreadLuminanceOf(fixture.emitter, ray, blur), gap});
            continue;
        }
        for (const FixturePiece& piece : fixture.pieces) {
            const std::optional<FixturePiece::Entry> entry = piece.entryOf(ray);
            if (!entry || entry->distance > length)
                continue;
            if (entry->glows)
                glows.push_back({source->light, source->weight * fixture.luminance(-ray.direction), entry->distance});
            if (source->isVisible) {
                stop = {*entry, piece.tone};
                length = entry->distance;
            }
        }
    }
    std::erase_if(glows, [&](const Glow& glow) { return glow.distance > length; });
    return stop;
}

} // namespace lampwright
