#include "render/raster/ledger.h"

namespace lampwright {

void Ledger::add(GlTexture& picture)
{
    if (++m_terms == 1) {
        std::swap(m_total, picture);
        return;
    }
    if (m_terms == 2) {
        m_remainder.ensure(picture.size(), rgbaFloats);
        m_nextTotal.ensure(picture.size(), rgbaFloats);
        fill(m_remainder);
    }
    Program& program = m_programs.use({"screen.vert", "ledger.frag"});
    program.set("total", m_total);
    program.set("share", picture);
    drawInto({&m_nextTotal, &m_remainder}, nullptr, Blend::Add);
    gl().glDisablei(GL_BLEND, 0);
    cover();
    std::swap(m_total, m_nextTotal);
}

} // namespace lampwright
