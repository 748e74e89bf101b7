#include "render/raster/edge_coverage.h"

namespace lampwright {
namespace {

constexpr int subsamples = 15; // Divides 255, so that the parts are exact in a byte.
constexpr std::array<ivec2, 4> sides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// A rank-1 lattice round the pixel's centre: no two points share a row or a column.
vec2 subsampleOffset(int index)
{
    return (vec2(index, (4 * index + 9) % subsamples) + 0.5F) / float{subsamples} - 0.5F;
}

glm::u8vec4 coverageOf(const Receivers& receivers, const ivec2& pixel)
{
    std::array<vec2, subsamples> points{};
    for (int i = 0; i < subsamples; ++i)
        points[i] = vec2(pixel) + 0.5F + subsampleOffset(i);
    std::array<PixelReceiver, subsamples> seen;
    receivers.look(points, seen);

    const ivec2 inPicture(pixel.x, pixel.y % receivers.layerStride());
    const ivec2 last = ivec2(receivers.projection().size) - 1;
    glm::u8vec4 parts(0);
    for (int i = 0; i < subsamples; ++i) {
        if (seen[i].joins(receivers.at(pixel)))
            continue;
        int best = -1;
        float bestLean = -1;
        for (int side = 0; side < 4; ++side) {
            const float lean = dot(subsampleOffset(i), vec2(sides[side]));
            const ivec2 neighbour = inPicture + sides[side];
            if (lean > bestLean && clamp(neighbour, ivec2(0), last) == neighbour &&
                seen[i].joins(receivers.at(pixel + sides[side]))) {
                best = side;
                bestLean = lean;
            }
        }
        if (best >= 0)
            parts[best] += 255 / subsamples;
    }
    return parts;
}

} // namespace

GlTexture traceEdgeCoverage(const Receivers& receivers, const std::stop_token& stop)
{
    const ivec2 size(receivers.projection().size);
    std::vector<glm::u8vec4> coverage(static_cast<size_t>(size.x) * size.y, glm::u8vec4(0));
    receivers.forEachBlock(stop, [&](const ivec2& block) {
        for (int i = 0; i < blockPixels; ++i) {
            const ivec2 pixel = pixelInBlock(block, i);
            if (pixel.x >= size.x || pixel.y >= size.y)
                continue;
            glm::u8vec4& parts = coverage[static_cast<size_t>(pixel.y) * size.x + pixel.x];
            // Glass first, since its edges lie in front.
            for (int row = receivers.size().y - receivers.layerStride(); row >= 0; row -= receivers.layerStride())
                if (parts == glm::u8vec4(0) && receivers.isOnEdge(pixel + ivec2(0, row)))
                    parts = coverageOf(receivers, pixel + ivec2(0, row));
        }
    });
    return {size, rgbaBytes, coverage.data()};
}

} // namespace lampwright
