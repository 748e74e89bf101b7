#pragma once

#include "render/raster/ledger.h"
#include "render/raster/light_pass.h"
#include "render/raster/sums.h"

#include <unordered_map>

namespace lampwright {

/// Keeps the sum of all lights' shares up to date by redrawing only those that changed.
///
/// Each share is in one of three pools. Lights being edited are redrawn whole, so a drag piles up no error. The others
/// wait in the ledger, a sum with twice a float's precision from which any share can be taken back out. After the view
/// has changed they are first drawn into the bulk, a plain sum that is quicker to fill, and move on as they refine.
class LightSum {
public:
    using MaskTracer = std::function<std::shared_ptr<const ShadowMask>(const Emitter&)>;

    LightSum(Programs& programs, LightPass& pass, ShadowMaps& shadowMaps, const Surfaces& surfaces)
        : m_programs(programs), m_pass(pass), m_shadowMaps(shadowMaps), m_surfaces(surfaces)
    {
    }

    /// Forgets all that was drawn. Masks last only while the camera and the casters stand still.
    void restart(bool keepMasks);
    void setLights(const std::vector<Light>& lights);

    /// How many shares are still to be added or taken out.
    size_t pendingShares() const;
    /// Does one pass of that work, and returns false if there was none.
    bool advance();
    SumTextures textures();
    std::vector<const Share*> drawnShares() const;

    /// Moves one more light, refined, to the ledger; false when all are there. Call advance() to draw it.
    bool refineNext(const MaskTracer& traceMask);
    /// Gives one more of the lights that are off its mask, ready for when it comes on; false when all have one.
    bool prepareNextDark(const MaskTracer& traceMask);
    size_t unrefinedCount() const;
    double refinedFraction() const;

    /// Compiles the programs that move shares between pools.
    void warmUp();

private:
    enum class Pool { Bulk, Ledger, Edited };

    struct Entry {
        Share wanted;
        Pool target = Pool::Bulk;
        std::optional<Share> drawn;
        Pool pool = Pool::Bulk; ///< Where `drawn` is.
        bool isInScene = true;

        bool mustLeave() const { return drawn && (pool != target || *drawn != wanted); }
        bool mustJoin() const { return !drawn && !wanted.isDark(); }
        bool isRefined() const { return wanted.isDark() || (wanted.mask && target == Pool::Ledger); }
        void rest() { target = wanted.emitter.isDistant() ? Pool::Ledger : Pool::Bulk; }
    };

    std::vector<Entry*> updateEntries(const std::vector<Light>& lights);
    void beginEditing(const std::vector<Entry*>& changed);
    void putDownEdited();
    void dropPoolsThatAreQuickerRedrawn();
    void drop(Pool pool);
    bool takeOutNext();
    bool addNext(Pool pool);
    void draw(std::span<const Share* const> shares, Pool pool, double sign);
    /// The bulk's or the edited lights' texture, emptied if it was out of use.
    const GlTexture& opened(Pool pool);

    Programs& m_programs;
    LightPass& m_pass;
    ShadowMaps& m_shadowMaps;
    const Surfaces& m_surfaces;
    std::vector<Entry> m_entries;
    std::unordered_map<Id, size_t> m_indexOf;
    bool m_isRestarted = true;
    Ledger m_ledger{m_programs};
    GlTexture m_bulk;
    GlTexture m_edited; ///< Also where shares are drawn on their way to the ledger.
    bool m_hasBulk = false;
    bool m_hasEdited = false;
    GlTexture m_others; ///< The ledger and the bulk in one, so that each frame of a drag reads less.
    int m_framesWithSameOthers = 0;
};

} // namespace lampwright
