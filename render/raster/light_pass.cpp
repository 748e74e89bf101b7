#include "render/raster/light_pass.h"

#include "render/raster/light_form.h"

#include <bit>

namespace lampwright {
namespace {

constexpr size_t recentMaskCount = 16;

bool fillsPicture(const Share& share)
{
    const LightForm form(share.emitter);
    return share.shadowLayout && !form.isModified() &&
           (form.isDiffuser || (form.isEven && share.emitter.inverseRange == 0));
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
    const float limit = distantScaleOf(share) * tile.distantLimit;
    return std::ranges::any_of(tile.spheres, [&](const Sphere& sphere) {
        return reach.touches(sphere) && reach.looksLargerThan(limit, sphere);
    });
}

} // namespace

bool LightPass::hasTwoForms(const LightForm& form) const
{
    return m_model.shading == Shading::Physical && form.isFace &&
           (form.isDiffuser || (form.hasProfile && !m_model.luxView));
}

ProgramKey LightPass::keyFor(const Share& share, Forms forms, size_t batch) const
{
    const LightForm form(share.shining());
    if (!hasTwoForms(form))
        forms = form.hasProfile ? Forms::Distant : Forms::Near;
    ProgramKey key{"screen.vert", "light.frag", form.switches(), static_cast<int>(batch)};
    key.switches.insert(key.switches.end(),
                        {{"classic", m_model.shading == Shading::Classic},
                         {"luxView", m_model.luxView},
                         {"hasNearForm", forms != Forms::Distant},
                         {"hasDistantForm", forms != Forms::Near},
                         {"hasShades", m_surfaces.hasShades() && !m_model.luxView},
                         {"hasShadowMap", share.shadowLayout.has_value()},
                         {"hasCubeMap", share.shadowLayout && share.shadowLayout->kind == ShadowLayout::Kind::Cube},
                         {"refined", share.mask != nullptr}});
    return key;
}

std::vector<const Share*> LightPass::firstBatch(const std::vector<const Share*>& shares) const
{
    const Share& first = *shares.front();
    std::vector<const Share*> batch{&first};
    for (const Share* share : shares)
        if (share != &first && batch.size() < largestBatch && fillsPicture(first) && fillsPicture(*share) &&
            share->shadowLayout->kind == first.shadowLayout->kind &&
            LightForm(share->emitter) == LightForm(first.emitter))
            batch.push_back(share);
    batch.resize(std::bit_floor(batch.size())); // Fewer sizes, fewer programs.
    return batch;
}

Program& LightPass::use(const ProgramKey& key, const Emitter& emitter)
{
    Program& program = m_programs.use(key);
    m_surfaces.bindTo(program);
    program.set("attenuation", vec3(m_model.attenuation));
    program.set("terms", m_model.terms);
    const LightValues values(emitter, false);
    if (values.gobo)
        program.set("gobo", m_textures.ofImage(values.gobo, true));
    if (values.photometry)
        program.set("profile", m_textures.ofPhotometry(values.photometry));
    if (const Baffle* baffle = baffleIn(emitter.distribution)) {
        program.set("baffle", vec4(baffle->gain, baffle->gridDepth, baffle->doorSharpness));
        program.set("doors", baffle->doors);
    }
    if (emitter.image)
        program.set("faceSums", m_textures.ofFace(emitter.image));
    if (emitter.only)
        program.set("litSurfaces", m_surfaces.maskOf(*emitter.only));
    return program;
}

void LightPass::setLight(Program& program, int slot, const Share& share, double sign) const
{
    const Emitter& emitter = share.shining();
    const LightValues values(emitter, share.mask != nullptr);
    const std::string index = '[' + std::to_string(slot) + ']';
    const dmat4 view = m_surfaces.projection().view();
    program.set("lightWeight" + index, vec3(sign * share.weight));
    program.set("lightPosition" + index, vec3(view * dvec4(emitter.position, 1)));
    program.set("lightAcross" + index, vec3(dmat3(view) * emitter.aim.across));
    program.set("lightDirection" + index, vec3(dmat3(view) * emitter.aim.direction));
    program.set("lightBody" + index, values.body);
    program.set("lightShape" + index, values.shape);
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
        const Reach reach(share->shining(), m_surfaces.projection().eye);
        const auto isReached = [&](const Sphere& sphere) { return reach.touches(sphere); };
        if (batch.size() == 1 && std::ranges::none_of(m_surfaces.tiles().spheres(), isReached))
            return;
        const std::optional<ShadowLayout>& layout = share->shadowLayout;
        lamps.push_back({share, layout ? &m_shadowMaps.require(share->light, *layout) : nullptr, reach});
    }
    draw(lamps, sum, sign);
}

void LightPass::addWithOldShadows(std::vector<Share> shares, const GlTexture& sum)
{
    std::vector<const Share*> waiting;
    for (Share& share : shares) {
        const ShadowMap* map = share.shadowLayout ? m_shadowMaps.find(share.light) : nullptr;
        share.shadowLayout = map && map->layout.suits(share.emitter) ? std::optional(map->layout) : std::nullopt;
        waiting.push_back(&share);
    }
    while (!waiting.empty()) {
        std::vector<Lamp> lamps;
        for (const Share* share : firstBatch(waiting)) {
            lamps.push_back({share,
                             share->shadowLayout ? m_shadowMaps.find(share->light) : nullptr,
                             {share->emitter, m_surfaces.projection().eye}});
            std::erase(waiting, share);
        }
        draw(lamps, sum, 1);
    }
}

void LightPass::draw(std::span<const Lamp> lamps, const GlTexture& sum, double sign)
{
    const Share& first = *lamps.front().share;
    if (first.emitter.only) // Drawn now, before the sum becomes the target.
        m_surfaces.maskOf(*first.emitter.only);
    drawInto({&sum, m_faults ? &m_faults : nullptr}, nullptr, Blend::Add);
    const bool isSplit = hasTwoForms(LightForm(first.shining()));
    const bool isAlone = lamps.size() == 1;
    // An opening's cells serve any surface but a polished one, however near.
    const float cellAngle = LightValues(first.shining(), first.mask != nullptr).cellAngle;
    const auto needsNearForm = [&](const Lamp& lamp, const Tile& tile) {
        return (cellAngle == 0 || 0.71F * cellAngle > distantScaleOf(first) * tile.distantLimit) &&
               isNear(*lamp.share, lamp.reach, tile);
    };
    drawTiles(lamps, Forms::Distant, sign, [&](const Tile& tile) {
        return std::ranges::any_of(lamps, [&](const Lamp& lamp) { return reaches(lamp.reach, tile); }) &&
               !(isSplit && isAlone && needsNearForm(lamps.front(), tile));
    });
    if (isSplit)
        for (const Lamp& lamp : lamps)
            drawTiles({&lamp, 1}, isAlone ? Forms::Both : Forms::Near, sign,
                      [&](const Tile& tile) { return needsNearForm(lamp, tile); });
}

size_t LightPass::faultsIn(const std::vector<const Share*>& shares)
{
    const GlTexture sum(m_surfaces.size(), rgbaFloats);
    m_faults = GlTexture(sum.size(), greyFloats);
    fill(m_faults);
    for (const Share* const& share : shares)
        add({&share, 1}, sum);
    std::vector<float> texels(static_cast<size_t>(sum.size().x) * sum.size().y);
    std::exchange(m_faults, {}).read(GL_RED, GL_FLOAT, texels.data());
    return texels.size() - std::ranges::count(texels, 0.0F);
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
        setLight(program, slot, *lamp.share, sign);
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
    if (emitter.only)
        m_surfaces.maskOf(*emitter.only);
    if (refined)
        share.mask = std::make_shared<ShadowMask>(emitter, tinySize, m_surfaces.hasGlass());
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
            for (int slot = 0; slot < key.batch; ++slot)
                program.set("shadowMaps[" + std::to_string(slot) + ']', map);
            drawInto({&sum}, nullptr, Blend::Add);
            cover();
        }
    }
}

} // namespace lampwright
