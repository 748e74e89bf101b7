#include "render/raster/edge_coverage.h"

namespace lampwright {
namespace {

// As smooth.frag reads them.
constexpr int subsamples = 15;
constexpr int bytesPerSubsample = 16;
constexpr glm::u8vec4 onEdge(1, 0, 0, 0);

/// A rank-1 lattice round the pixel's centre: no two points share a row or a column.
vec2 subsampleOffset(int index)
{
    return (vec2(index, (4 * index + 9) % subsamples) + 0.5F) / float{subsamples} - 0.5F;
}

/// Highest on the same surface. In a crease, or on a sliver that no pixel's centre meets, what faces the same way is
/// likeliest to look the same.
float likeness(const PixelReceiver& a, const PixelReceiver& b)
{
    return (a.joins(b) ? 4.0F : 0.0F) + (a.exists() && b.exists() ? dot(a.normal, b.normal) : -1);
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
        int best = -1;
        // The pixel's own surface wins a tie, and after it the neighbour that the point is nearest to.
        float bestScore = likeness(seen[i], receivers.at(pixel)) + 0.01F;
        for (int side = 0; side < 4; ++side) {
            const ivec2 neighbour = inPicture + pixelSides[side];
            if (clamp(neighbour, ivec2(0), last) != neighbour)
                continue;
            const float score = likeness(seen[i], receivers.at(pixel + pixelSides[side])) +
                                0.01F * dot(subsampleOffset(i), vec2(pixelSides[side]));
            if (score > bestScore) {
                best = side;
                bestScore = score;
            }
        }
        if (best >= 0)
            parts[best] += bytesPerSubsample;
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
            bool isOnEdge = false;
            for (int row = receivers.size().y - receivers.layerStride(); row >= 0; row -= receivers.layerStride()) {
                if (parts == glm::u8vec4(0) && receivers.isOnEdge(pixel + ivec2(0, row))) {
                    parts = coverageOf(receivers, pixel + ivec2(0, row));
                    isOnEdge = true;
                }
            }
            if (isOnEdge)
                parts += onEdge;
        }
    });
    return {size, rgbaBytes, coverage.data()};
}

} // namespace lampwright
