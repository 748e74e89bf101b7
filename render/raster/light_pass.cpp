#include "render/raster/light_pass.h"

#include "render/scene/directions.h"

#include <bit>

namespace lampwright {
namespace {

constexpr size_t recentMaskCount = 16;

/// See emitter.glsl.
vec4 shapeOf(const Emitter& emitter)
{
    if (emitter.type == LightType::Area)
        return {emitter.size / 2.0, std::sin(emitter.halfAngle), std::cos(emitter.halfAngle)};
    if (const Photometry* photometry = emitter.photometry.get())
        return radians(vec4(photometry->gammas.front() - 1e-3, photometry->gammas.back() + 1e-3, 0, 0));
    return {versineOf(emitter.innerAngle), versineOf(emitter.halfAngle), emitter.exponent, goboHalfWidth(emitter)};
}

bool isDiffuser(const Emitter& emitter)
{
    return emitter.type == LightType::Area && emitter.halfAngle >= glm::radians(89.9);
}

bool fillsPicture(const Share& share)
{
    const Emitter& emitter = share.emitter;
    return share.shadowLayout &&
           (isDiffuser(emitter) || (emitter.type == LightType::Point && emitter.inverseRange == 0));
}

bool reaches(const Reach& reach, const Tile& tile)
{
    return std::ranges::any_of(tile.spheres, [&](const Sphere& sphere) { return reach.touches(sphere); });
}

float distantScaleOf(const Share& share)
{
    return share.mask ? 0.5F : 1;
}

bool isNear(const Share& share, const Reach& reach, const Tile& tile)
{
    return std::ranges::any_of(tile.spheres, [&](const Sphere& sphere) {
        return reach.touches(sphere) && reach.looksLargerThan(distantScaleOf(share) * tile.distantLimit, sphere);
    });
}

} // namespace

bool LightPass::hasDistantForm(const Share& share) const
{
    return isDiffuser(share.emitter) && m_model.shading == Shading::Physical;
}

ProgramKey LightPass::keyFor(const Share& share, Forms forms, size_t batch) const
{
    const Emitter& emitter = share.emitter;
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
             {"isNarrow", isArea && !classic && !emitter.isBeam() && !isDiffuser(emitter)},
             {"hasNearForm", forms != Forms::Distant || !hasDistantForm(share)},
             {"hasDistantForm", forms != Forms::Near && hasDistantForm(share)},
             {"hasGobo", emitter.gobo != nullptr},
             {"hasShadowMap", share.shadowLayout.has_value()},
             {"hasCubeMap", share.shadowLayout && share.shadowLayout->kind == ShadowLayout::Kind::Cube},
             {"refined", share.mask != nullptr}},
            static_cast<int>(batch)};
}

std::vector<const Share*> LightPass::firstBatch(const std::vector<const Share*>& shares) const
{
    const Share& first = *shares.front();
    std::vector<const Share*> batch{&first};
    for (const Share* share : shares)
        if (share != &first && batch.size() < largestBatch && fillsPicture(first) && fillsPicture(*share) &&
            share->emitter.type == first.emitter.type)
            batch.push_back(share);
    batch.resize(std::bit_floor(batch.size())); // Fewer sizes, fewer programs.
    return batch;
}

Program& LightPass::use(const ProgramKey& key, const Emitter& emitter)
{
    Program& program = m_programs.use(key);
    m_surfaces.bindTo(program);
    program.set("attenuation", vec3(m_model.attenuation));
    if (emitter.gobo)
        program.set("gobo", m_textures.ofImage(emitter.gobo, true));
    if (emitter.photometry)
        program.set("profile", m_textures.ofPhotometry(emitter.photometry));
    return program;
}

void LightPass::setLight(Program& program, int slot, const Emitter& emitter, const dvec3& weight) const
{
    const std::string index = '[' + std::to_string(slot) + ']';
    const dmat4 view = m_surfaces.projection().view();
    program.set("lightWeight" + index, vec3(weight));
    program.set("lightPosition" + index, vec3(view * dvec4(emitter.position, 1)));
    program.set("lightAcross" + index, vec3(dmat3(view) * emitter.aim.across));
    program.set("lightDirection" + index, vec3(dmat3(view) * emitter.aim.direction));
    program.set("lightInverseRange" + index, emitter.inverseRange);
    program.set("lightShape" + index, shapeOf(emitter));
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
    std::vector<Lamp> lamps;
    for (const Share* share : batch) {
        const Reach reach(share->emitter, m_surfaces.projection().eye);
        const auto isReached = [&](const Sphere& sphere) { return reach.touches(sphere); };
        if (batch.size() == 1 && std::ranges::none_of(m_surfaces.tiles().spheres(), isReached))
            return;
        const std::optional<ShadowLayout>& layout = share->shadowLayout;
        lamps.push_back({share, layout ? &m_shadowMaps.require(share->light, *layout) : nullptr, reach});
    }
    draw(lamps, sum, sign);
}

void LightPass::addWithOldShadows(Share share, const GlTexture& sum)
{
    const ShadowMap* map = share.shadowLayout ? m_shadowMaps.find(share.light) : nullptr;
    if (map && !map->layout.suits(share.emitter))
        map = nullptr;
    share.shadowLayout = map ? std::optional(map->layout) : std::nullopt;
    draw(std::array{Lamp{&share, map, {share.emitter, m_surfaces.projection().eye}}}, sum, 1);
}

void LightPass::draw(std::span<const Lamp> lamps, const GlTexture& sum, double sign)
{
    drawInto({&sum}, nullptr, Blend::Add);
    const bool isSplit = hasDistantForm(*lamps.front().share);
    const bool isAlone = lamps.size() == 1;
    drawTiles(lamps, Forms::Distant, sign, [&](const Tile& tile) {
        return std::ranges::any_of(lamps, [&](const Lamp& lamp) { return reaches(lamp.reach, tile); }) &&
               !(isSplit && isAlone && isNear(*lamps.front().share, lamps.front().reach, tile));
    });
    if (isSplit)
        for (const Lamp& lamp : lamps)
            drawTiles({&lamp, 1}, isAlone ? Forms::Both : Forms::Near, sign,
                      [&](const Tile& tile) { return isNear(*lamp.share, lamp.reach, tile); });
}

void LightPass::drawTiles(std::span<const Lamp> lamps, Forms forms, double sign,
                          const std::function<bool(const Tile&)>& isWanted)
{
    const std::vector<vec2> tiles = m_surfaces.tiles().where(isWanted);
    if (tiles.empty())
        return;
    const Share& first = *lamps.front().share;
    Program& program = use(keyFor(first, forms, lamps.size()), first.emitter);
    program.set("distantScale", double{distantScaleOf(first)});
    if (first.mask)
        program.set("shadowMask", textureOf(first.mask));
    for (int slot = 0; const Lamp& lamp : lamps) {
        setLight(program, slot, lamp.share->emitter, sign * lamp.share->weight);
        if (lamp.map)
            lamp.map->bindTo(program, slot, m_surfaces.projection());
        ++slot;
    }
    cover(tiles);
}

// Drivers finish compiling at the first draw, and for the kinds of texture that it uses, so this draws a few pixels.
void LightPass::warmUp(const Emitter& emitter, bool refined)
{
    Share share{.emitter = emitter};
    if (refined)
        share.mask = std::make_shared<ShadowMask>(tinySize, m_surfaces.hasGlass());
    else
        share.shadowLayout = m_shadowMaps.layoutFor(0, emitter, m_surfaces, 1);
    const bool isCube = share.shadowLayout && share.shadowLayout->kind == ShadowLayout::Kind::Cube;
    for (size_t batch = 1; batch <= (fillsPicture(share) ? largestBatch : 1); batch *= 2) {
        for (const Forms forms : {Forms::Distant, Forms::Near, Forms::Both}) {
            const ProgramKey key = keyFor(share, forms, forms == Forms::Distant ? batch : 1);
            if (m_programs.has(key))
                continue;
            const GlTexture map(isCube ? ivec2(3, 2) : tinySize, depthFloats);
            const GlTexture mask = refined ? share.mask->upload() : GlTexture();
            const GlTexture sum(tinySize, rgbaFloats);
            Program& program = use(key, emitter);
            program.set("shadowMask", mask);
            for (size_t slot = 0; slot < batch; ++slot)
                program.set("shadowMaps[" + std::to_string(slot) + ']', map);
            drawInto({&sum}, nullptr, Blend::Add);
            cover();
        }
    }
}

} // namespace lampwright
