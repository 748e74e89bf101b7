#include "render/scene/texels.h"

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

vec4 texelAt(const Texture& texture, const vec2& uv, Encoding encoding)
{
    return texture
               ? texelAt(*texture.image, vec2(texture.transform * vec3(uv, 1)), encoding, texture.wrapU, texture.wrapV)
               : vec4(1);
}

vec4 baseColorAt(const Material& material, const vec2& uv, const vec4& vertexColor)
{
    vec4 base = vec4(material.color, material.alpha) * texelAt(material.colorTexture, uv, Encoding::Srgb) * vertexColor;
    if (material.alphaMode != AlphaMode::Blend)
        base.a = material.alphaMode == AlphaMode::Opaque || base.a >= material.alphaCutoff ? 1 : 0;
    return base;
}

} // namespace lampwright
