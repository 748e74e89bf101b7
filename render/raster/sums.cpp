#include "render/raster/sums.h"

namespace lampwright {

Program& useWithSums(Programs& programs, const char* fragment, const SumTextures& sums, std::vector<Switch> switches)
{
    for (size_t count = 0; const char* name : {"hasOneSum", "hasTwoSums", "hasThreeSums", "hasFourSums"})
        switches.push_back({name, sums.size() >= ++count});
    Program& program = programs.use({"screen.vert", fragment, std::move(switches)});
    for (size_t i = 0; i < sums.size(); ++i)
        program.set("sums[" + std::to_string(i) + ']', *sums[i]);
    return program;
}

void drawSum(Programs& programs, const SumTextures& sums, const GlTexture& target, Blend blend)
{
    useWithSums(programs, "sum.frag", sums);
    drawInto({&target}, nullptr, blend);
    cover();
}

} // namespace lampwright
