#pragma once

#include "render/raster/programs.h"

namespace lampwright {

/// A sum of pictures with twice a float's precision, kept as a total and what rounding dropped from it.
class Ledger {
public:
    explicit Ledger(Programs& programs) : m_programs(programs) {}

    void clear() { m_terms = 0; }
    /// Adds `picture`, and may exchange its texture for a spare one.
    void add(GlTexture& picture);

    /// Null while they are zero.
    const GlTexture* total() const { return m_terms > 0 ? &m_total : nullptr; }
    const GlTexture* remainder() const { return m_terms > 1 ? &m_remainder : nullptr; }

private:
    Programs& m_programs;
    size_t m_terms = 0;
    GlTexture m_total;
    GlTexture m_remainder;
    GlTexture m_nextTotal;
};

} // namespace lampwright
