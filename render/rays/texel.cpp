#include "render/rays/texel.h"

#include <glm/gtc/color_space.hpp>

namespace lampwright {
namespace {

const std::array<float, 256> linearOfSrgb = [] {
    std::array<float, 256> table{};
    for (size_t i = 0; i < table.size(); ++i)
        table[i] = convertSRGBToLinear(vec3(static_cast<float>(i) / 255)).r;
    return table;
}();

int wrapped(int index, int size, Wrap wrap)
{
    if (index >= 0 && index < size)
        return index;
    if (wrap == Wrap::Clamp)
        return std::clamp(index, 0, size - 1);
    const int period = wrap == Wrap::Mirror ? 2 * size : size;
    const int folded = (index % period + period) % period;
    return folded < size ? folded : period - 1 - folded;
}

template <typename Attribute>
Attribute interpolated(const std::vector<Attribute>& values, const Mesh& mesh, const Hit& hit)
{
    const glm::uvec3& corner = mesh.triangles[hit.triangle];
    return values[corner.x] + hit.barycentric.x * (values[corner.y] - values[corner.x]) +
           hit.barycentric.y * (values[corner.z] - values[corner.x]);
}

} // namespace

vec4 texelAt(const QImage& image, const vec2& at, Encoding encoding, Wrap wrapU, Wrap wrapV)
{
    const ivec2 size(image.width(), image.height());
    const vec2 place = clamp(at * vec2(size) - 0.5F, -1e9F, 1e9F);
    const vec2 corner = floor(place);
    const vec2 fraction = place - corner;
    const ivec2 first(corner);
    const auto inRow = [&](int y) {
        const uchar* row = image.constScanLine(wrapped(y, size.y, wrapV));
        const auto texel = [&](int x) {
            const uchar* bytes = row + 4 * wrapped(x, size.x, wrapU);
            if (encoding == Encoding::Linear)
                return vec4(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0F;
            return vec4(linearOfSrgb[bytes[0]], linearOfSrgb[bytes[1]], linearOfSrgb[bytes[2]], bytes[3] / 255.0F);
        };
        return mix(texel(first.x), texel(first.x + 1), fraction.x);
    };
    return mix(inRow(first.y), inRow(first.y + 1), fraction.y);
}

vec4 texelAt(const Texture& texture, const Mesh& mesh, const Hit& hit, Encoding encoding)
{
    if (!texture)
        return vec4(1);
    const vec2 uv = mesh.uvs.empty() ? vec2(0) : interpolated(mesh.uvs, mesh, hit);
    return texelAt(*texture.image, vec2(texture.transform * vec3(uv, 1)), encoding, texture.wrapU, texture.wrapV);
}

Coverage coverageAt(const Part& part, const Hit& hit)
{
    const Material& material = *part.material;
    const Mesh& mesh = *part.mesh;
    vec4 base = vec4(material.color, material.alpha) * texelAt(material.colorTexture, mesh, hit, Encoding::Srgb);
    if (!mesh.colors.empty())
        base *= interpolated(mesh.colors, mesh, hit);
    if (material.alphaMode != AlphaMode::Blend)
        base.a = material.alphaMode == AlphaMode::Opaque || base.a >= material.alphaCutoff ? 1 : 0;
    auto transmission = static_cast<float>(material.transmission);
    if (transmission > 0)
        transmission *= texelAt(material.transmissionTexture, mesh, hit, Encoding::Linear).r;
    return {vec3(base), base.a, base.a * (1 - transmission), 1 - base.a + base.a * transmission * vec3(base)};
}

} // namespace lampwright
