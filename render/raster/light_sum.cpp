#include "render/raster/light_sum.h"

namespace lampwright {

void LightSum::restart(bool keepMasks)
{
    for (const Pool pool : {Pool::Bulk, Pool::Ledger, Pool::Edited})
        drop(pool);
    for (Entry& entry : m_entries)
        if (!keepMasks)
            entry.wanted.mask = nullptr;
    m_isRestarted = true;
}

void LightSum::setLights(const std::vector<Light>& lights)
{
    const std::vector<Entry*> changed = updateEntries(lights);
    if (std::exchange(m_isRestarted, false)) {
        for (Entry& entry : m_entries) {
            Share& share = entry.wanted;
            share.shadowLayout = share.mask
                                     ? std::nullopt
                                     : m_shadowMaps.layoutFor(share.light, share.emitter, m_surfaces, lights.size());
            entry.rest();
        }
    } else if (!changed.empty()) {
        beginEditing(changed);
    }
}

/// Returns the entries whose share of the picture has changed.
std::vector<LightSum::Entry*> LightSum::updateEntries(const std::vector<Light>& lights)
{
    if (std::erase_if(m_entries, [](const Entry& entry) { return !entry.isInScene && !entry.drawn; }) > 0) {
        m_indexOf.clear();
        for (const Entry& entry : m_entries)
            m_indexOf.emplace(entry.wanted.light, m_indexOf.size());
    }
    m_entries.reserve(m_entries.size() + lights.size()); // Keeps the pointers below valid.
    for (Entry& entry : m_entries)
        entry.isInScene = false;

    std::vector<Entry*> changed;
    std::vector<Share*> moved;
    for (const Light& light : lights) {
        const auto [place, isNew] = m_indexOf.try_emplace(light.id, m_entries.size());
        Entry& entry = isNew ? m_entries.emplace_back(Share{light.id}) : m_entries[place->second];
        entry.isInScene = true;
        Share& share = entry.wanted;
        const Emitter emitter = emitterOf(light);
        const dvec3 weight = weightOf(light);
        const bool hasMoved = isNew || emitter != share.emitter;
        if (weight != share.weight || (hasMoved && !share.isDark()))
            changed.push_back(&entry);
        share.weight = weight;
        if (hasMoved) {
            share.emitter = emitter;
            share.mask = nullptr;
            moved.push_back(&share);
        }
    }
    // Only the moved lights count against the budget here, so a dragged light has full detail among any number.
    for (Share* share : moved)
        share->shadowLayout = m_shadowMaps.layoutFor(share->light, share->emitter, m_surfaces, moved.size());
    for (Entry& entry : m_entries) {
        if (!entry.isInScene && !entry.wanted.isDark()) {
            entry.wanted.weight = dvec3(0);
            changed.push_back(&entry);
        }
    }
    return changed;
}

void LightSum::beginEditing(const std::vector<Entry*>& changed)
{
    const auto isEdited = [](const Entry& entry) { return entry.target == Pool::Edited; };
    const auto stillEdited = std::ranges::count_if(changed, [&](const Entry* entry) { return isEdited(*entry); });
    // While most of them go on changing, as in a fade, redrawing them all is quicker than moving some between pools.
    if (2 * stillEdited <= std::ranges::count_if(m_entries, isEdited))
        putDownEdited();
    drop(Pool::Edited);
    for (Entry* entry : changed)
        entry->target = Pool::Edited;
    dropPoolsThatAreQuickerRedrawn();
}

/// Hands the edited lights' picture to another pool as it stands, without drawing them again.
void LightSum::putDownEdited()
{
    m_framesWithSameOthers = 0;
    std::vector<Entry*> drawn;
    for (Entry& entry : m_entries) {
        if (entry.target == Pool::Edited)
            entry.rest();
        if (entry.drawn && entry.pool == Pool::Edited)
            drawn.push_back(&entry);
    }
    if (drawn.size() == 1) {
        m_ledger.add(m_edited);
        drawn[0]->pool = drawn[0]->target = Pool::Ledger;
    } else if (!drawn.empty() && std::ranges::count(drawn, Pool::Ledger, &Entry::target) == 0) {
        drawSum(m_programs, {&m_edited}, opened(Pool::Bulk), Blend::Add);
        for (Entry* entry : drawn)
            entry->pool = Pool::Bulk;
    }
    drop(Pool::Edited);
}

void LightSum::dropPoolsThatAreQuickerRedrawn()
{
    for (const Pool pool : {Pool::Bulk, Pool::Ledger}) {
        int leavingLessStaying = 0;
        for (const Entry& entry : m_entries)
            if (entry.drawn && entry.pool == pool)
                leavingLessStaying += entry.mustLeave() ? 1 : -1;
        if (leavingLessStaying > 0)
            drop(pool);
    }
}

void LightSum::drop(Pool pool)
{
    for (Entry& entry : m_entries)
        if (entry.pool == pool)
            entry.drawn.reset();
    if (pool != Pool::Edited)
        m_framesWithSameOthers = 0;
    if (pool == Pool::Ledger)
        m_ledger.clear();
    else
        (pool == Pool::Bulk ? m_hasBulk : m_hasEdited) = false;
}

size_t LightSum::pendingShares() const
{
    size_t count = 0;
    for (const Entry& entry : m_entries)
        count += entry.mustLeave() ? (entry.wanted.isDark() ? 1 : 2) : entry.mustJoin() ? 1 : 0;
    return count;
}

bool LightSum::advance()
{
    return takeOutNext() || addNext(Pool::Ledger) || addNext(Pool::Bulk) || addNext(Pool::Edited);
}

bool LightSum::takeOutNext()
{
    const auto entry = std::ranges::find_if(m_entries, &Entry::mustLeave);
    if (entry == m_entries.end())
        return false;
    draw(std::array<const Share*, 1>{&*entry->drawn}, entry->pool, -1);
    entry->drawn.reset();
    return true;
}

bool LightSum::addNext(Pool pool)
{
    std::vector<const Share*> waiting;
    for (const Entry& entry : m_entries)
        if (entry.target == pool && entry.mustJoin())
            waiting.push_back(&entry.wanted);
    if (waiting.empty())
        return false;
    // A batch is summed in plain floats, which would spoil the ledger.
    const std::vector<const Share*> batch = pool == Pool::Ledger ? std::vector{waiting[0]} : m_pass.firstBatch(waiting);
    draw(batch, pool, 1);
    for (const Share* share : batch) {
        Entry& entry = m_entries[m_indexOf.at(share->light)];
        entry.drawn = *share;
        entry.pool = pool;
    }
    return true;
}

void LightSum::draw(std::span<const Share* const> shares, Pool pool, double sign)
{
    if (pool != Pool::Edited)
        m_framesWithSameOthers = 0;
    if (pool != Pool::Ledger) {
        m_pass.add(shares, opened(pool), sign);
        return;
    }
    drop(Pool::Edited);
    m_pass.add(shares, opened(Pool::Edited), sign);
    m_ledger.add(m_edited);
    m_hasEdited = false;
}

const GlTexture& LightSum::opened(Pool pool)
{
    GlTexture& texture = pool == Pool::Bulk ? m_bulk : m_edited;
    if (!std::exchange(pool == Pool::Bulk ? m_hasBulk : m_hasEdited, true)) {
        texture.ensure(m_surfaces.size(), rgbaFloats);
        fill(texture);
    }
    return texture;
}

SumTextures LightSum::textures()
{
    SumTextures textures{m_ledger.total(), m_ledger.remainder(), m_hasBulk ? &m_bulk : nullptr};
    std::erase(textures, nullptr);
    // Not on a drag's first frame, which has the most to do.
    if (textures.size() > 1 && ++m_framesWithSameOthers > 1) {
        if (m_framesWithSameOthers == 2) {
            m_others.ensure(m_surfaces.size(), rgbaFloats);
            drawSum(m_programs, textures, m_others, Blend::Replace);
        }
        textures = {&m_others};
    }
    if (m_hasEdited)
        textures.push_back(&m_edited);
    return textures;
}

std::vector<const Share*> LightSum::drawnShares() const
{
    std::vector<const Share*> shares;
    for (const Entry& entry : m_entries)
        if (entry.drawn)
            shares.push_back(&*entry.drawn);
    return shares;
}

bool LightSum::refineNext(const MaskTracer& traceMask)
{
    // The light that was just edited is the one being looked at.
    auto entry = std::ranges::find_if(
        m_entries, [](const Entry& other) { return other.target == Pool::Edited && !other.wanted.isDark(); });
    putDownEdited();
    if (entry == m_entries.end() || entry->isRefined())
        entry = std::ranges::find_if_not(m_entries, &Entry::isRefined);
    if (entry == m_entries.end())
        return false;
    if (!entry->wanted.mask)
        entry->wanted.mask = traceMask(entry->wanted.emitter);
    entry->wanted.shadowLayout.reset();
    entry->target = Pool::Ledger;
    dropPoolsThatAreQuickerRedrawn();
    return true;
}

bool LightSum::prepareNextDark(const MaskTracer& traceMask)
{
    const auto entry = std::ranges::find_if(
        m_entries, [](const Entry& other) { return other.isInScene && other.wanted.isDark() && !other.wanted.mask; });
    if (entry == m_entries.end())
        return false;
    entry->wanted.mask = traceMask(entry->wanted.emitter);
    entry->wanted.shadowLayout.reset();
    return true;
}

size_t LightSum::unrefinedCount() const
{
    return std::ranges::count_if(m_entries, std::not_fn(&Entry::isRefined));
}

double LightSum::refinedFraction() const
{
    return m_entries.empty() ? 1 : 1 - static_cast<double>(unrefinedCount()) / static_cast<double>(m_entries.size());
}

void LightSum::warmUp()
{
    std::array<GlTexture, 2> pictures{GlTexture(tinySize, rgbaFloats), GlTexture(tinySize, rgbaFloats)};
    for (size_t count = 1; count < mostSumTextures; ++count)
        drawSum(m_programs, SumTextures(count, pictures.data()), pictures[1], count == 1 ? Blend::Add : Blend::Replace);
    Ledger ledger(m_programs);
    for (GlTexture& picture : pictures)
        ledger.add(picture);
}

} // namespace lampwright
