#include "render/raster/light_pass.h"

namespace lampwright {
namespace {

constexpr size_t recentMaskCount = 16;

/// 1 - cos, without the cancellation.
double versineOf(double angle)
{
    return 2 * std::pow(std::sin(angle / 2), 2);
}

bool fillsPicture(const Share& share)
{
    const Emitter& emitter = share.emitter;
    return !share.mask && !emitter.photometry && !emitter.gobo && emitter.inverseRange == 0 &&
           emitter.halfAngle >= pi / 2 && emitter.type != LightType::Sun;
}

} // namespace

ProgramKey LightPass::keyFor(const Emitter& emitter, const ShadowLayout* layout, bool refined, size_t batch) const
{
    const bool classic = m_model.shading == Shading::Classic;
    const bool isArea = emitter.type == LightType::Area;
    return {"screen.vert",
            "light.frag",
            {{"classic", classic},
             {"luxView", m_model.luxView},
             {"isSun", emitter.type == LightType::Sun},
             {"isSpot", emitter.type == LightType::Spot},
             {"isArea", isArea},
             {"isLuminaire", emitter.type == LightType::Luminaire},
             {"isBeam", emitter.isBeam()},
             {"isNarrow", isArea && !classic && !emitter.isBeam() && emitter.halfAngle < glm::radians(89.9)},
             {"hasGobo", emitter.gobo != nullptr},
             {"hasShadowMap", layout != nullptr},
             {"hasCubeMap", layout && layout->kind == ShadowLayout::Kind::Cube},
             {"refined", refined}},
            static_cast<int>(batch)};
}

ProgramKey LightPass::keyFor(const Share& share, size_t batch) const
{
    return keyFor(share.emitter, share.shadowLayout ? &*share.shadowLayout : nullptr, share.mask != nullptr, batch);
}

std::vector<const Share*> LightPass::firstBatch(const std::vector<const Share*>& shares) const
{
    const Share& first = *shares.front();
    std::vector<const Share*> batch;
    // Below this many, a program of its own would take longer to compile than it saves.
    if (shares.size() >= 3 * largestBatch || m_programs.has(keyFor(first, largestBatch)))
        for (const Share* share : shares)
            if (batch.size() < largestBatch && fillsPicture(first) && fillsPicture(*share) &&
                keyFor(*share).switches == keyFor(first).switches)
                batch.push_back(share);
    return batch.size() == largestBatch ? batch : std::vector{&first};
}

Program& LightPass::use(const ProgramKey& key, const Emitter& emitter)
{
    Program& program = m_programs.use(key);
    m_surfaces.bindTo(program);
    if (emitter.gobo)
        program.set("gobo", m_textures.ofImage(emitter.gobo, true));
    if (emitter.photometry)
        program.set("profile", m_textures.ofPhotometry(emitter.photometry));
    return program;
}

void LightPass::setLight(Program& program, int slot, const Emitter& emitter, const dvec3& weight) const
{
    const std::string light = "lights[" + std::to_string(slot) + "].";
    const dmat4 view = m_surfaces.projection().view();
    const dmat3 axes = dmat3(view) * dmat3(emitter.aim.across, emitter.aim.up, emitter.aim.direction);
    program.set(light + "weight", vec3(weight));
    program.set(light + "position", vec3(view * dvec4(emitter.position, 1)));
    program.setMatrix(light + "axes", axes);
    program.set(light + "toSun", vec3(-axes[2]));
    program.set(light + "attenuation", vec3(m_model.attenuation));
    program.set(light + "inverseRange", emitter.inverseRange);
    program.set(light + "cone", vec2(versineOf(emitter.innerAngle), versineOf(emitter.halfAngle)));
    program.set(light + "exponent", emitter.exponent);
    program.set(light + "goboHalfWidth", goboHalfWidth(emitter));
    program.set(light + "halfSize", vec2(emitter.size / 2.0));
    program.set(light + "spread", vec2(std::sin(emitter.halfAngle), std::cos(emitter.halfAngle)));
    if (const Photometry* photometry = emitter.photometry.get())
        program.set(light + "gammaRange",
                    radians(vec2(photometry->gammas.front() - 1e-3, photometry->gammas.back() + 1e-3)));
}

const GlTexture& LightPass::textureOf(const std::shared_ptr<const ShadowMask>& mask)
{
    for (const auto& [recent, texture] : m_recentMasks)
        if (recent == mask)
            return texture;
    if (m_recentMasks.size() == recentMaskCount)
        m_recentMasks.erase(m_recentMasks.begin());
    return m_recentMasks.emplace_back(mask, mask->upload()).second;
}

void LightPass::add(std::span<const Share* const> batch, const GlTexture& sum, double sign)
{
    std::vector<Reach> reaches;
    for (const Share* share : batch)
        reaches.emplace_back(share->emitter, m_surfaces.projection().eye);
    const std::vector<vec2> tiles = m_surfaces.tilesWithin(reaches);
    if (tiles.empty())
        return;
    std::vector<const ShadowMap*> maps;
    for (const Share* share : batch)
        maps.push_back(share->shadowLayout ? &m_shadowMaps.require(share->light, *share->shadowLayout) : nullptr);

    const Share& first = *batch.front();
    Program& program = use(keyFor(first, batch.size()), first.emitter);
    if (first.mask)
        program.set("shadowMask", textureOf(first.mask));
    for (int slot = 0; slot < std::ssize(batch); ++slot) {
        setLight(program, slot, batch[slot]->emitter, sign * batch[slot]->weight);
        if (maps[slot])
            maps[slot]->bindTo(program, slot, m_surfaces.projection());
    }
    drawInto({&sum}, nullptr, Blend::Add);
    cover(tiles);
}

void LightPass::addWithOldShadows(const Share& share, const GlTexture& sum)
{
    const Reach reach(share.emitter, m_surfaces.projection().eye);
    const std::vector<vec2> tiles = m_surfaces.tilesWithin({&reach, 1});
    if (tiles.empty())
        return;
    const ShadowMap* map = share.shadowLayout ? m_shadowMaps.find(share.light) : nullptr;
    if (map && map->layout.kind != share.shadowLayout->kind)
        map = nullptr;
    Program& program = use(keyFor(share.emitter, map ? &map->layout : nullptr, false), share.emitter);
    setLight(program, 0, share.emitter, share.weight);
    if (map)
        map->bindTo(program, 0, m_surfaces.projection());
    drawInto({&sum}, nullptr, Blend::Add);
    cover(tiles);
}

// Drivers finish compiling at the first draw, and for the kinds of texture that it uses, so this draws a few pixels.
void LightPass::warmUp(const Emitter& emitter, bool refined)
{
    const std::optional<ShadowLayout> layout =
        refined ? std::nullopt : m_shadowMaps.layoutFor(0, emitter, m_surfaces, 1);
    const ProgramKey key = keyFor(emitter, layout ? &*layout : nullptr, refined);
    if (m_programs.has(key))
        return;
    const GlTexture map =
        makeShadowTexture(layout && layout->kind == ShadowLayout::Kind::Cube ? ivec2(3, 2) : tinySize);
    const GlTexture mask = makeMaskTexture(tinySize, m_surfaces.hasGlass(), nullptr);
    const GlTexture sum(tinySize, rgbaFloats);
    Program& program = use(key, emitter);
    program.set("shadowMaps[0]", map);
    program.set("shadowMask", mask);
    drawInto({&sum}, nullptr, Blend::Add);
    cover();
}

} // namespace lampwright
