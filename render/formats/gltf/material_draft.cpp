#include "render/formats/gltf/material_draft.h"

#include "render/formats/files.h"
#include "render/scene/color.h"
#include "render/scene/limits.h"
#include "render/scene/texels.h"

#include <glm/gtc/color_space.hpp>

namespace lampwright::gltf {
namespace {

constexpr double plainReflectance = 0.04; // Of an index of 1.5, which is what Material has.

/// White where there is no texture.
dvec4 meanTexel(const Texture& texture, Encoding encoding)
{
    constexpr int samples = 4096;
    if (!texture)
        return dvec4(1);
    dvec4 sum(0);
    for (int i = 0; i < samples; ++i)
        sum += texelAt(*texture.image, fract(dvec2((i + 0.5) / samples, i * std::numbers::phi)), encoding);
    return sum / double{samples};
}

/// The rows of an RGBA8888 image have nothing between them.
std::span<glm::u8vec4> pixelsOf(QImage& image)
{
    return {reinterpret_cast<glm::u8vec4*>(image.bits()), static_cast<size_t>(image.sizeInBytes() / 4)};
}

std::span<const glm::u8vec4> pixelsOf(const QImage& image)
{
    return {reinterpret_cast<const glm::u8vec4*>(image.constBits()), static_cast<size_t>(image.sizeInBytes() / 4)};
}

bool hasHoles(const QImage& image)
{
    return std::ranges::any_of(pixelsOf(image), [](const glm::u8vec4& pixel) { return pixel.a < 255; });
}

/// Whether all but the edges of its holes are fully there or not at all.
bool isCutOut(const QImage& image)
{
    const auto pixels = pixelsOf(image);
    return 20 * std::ranges::count_if(pixels, [](const glm::u8vec4& pixel) { return pixel.a > 8 && pixel.a < 247; }) <
           std::ssize(pixels);
}

QImage scaledTo(const QImage& image, const QSize& size)
{
    QImage scaled = image.scaled(size);
    if (scaled.isNull())
        throw std::bad_alloc();
    return scaled;
}

QImage withMask(const QImage* color, const QImage& mask, bool isInverted)
{
    const QSize size = color ? color->size().expandedTo(mask.size()) : mask.size();
    const QImage fitted = scaledTo(mask, size);
    QImage result = color ? scaledTo(*color, size) : fitted;
    if (!color)
        result.fill(Qt::white);
    const bool isInAlpha = hasHoles(mask);
    const auto from = pixelsOf(fitted);
    const auto to = pixelsOf(result);
    for (size_t i = 0; i < to.size(); ++i) {
        const int grey = qGray(from[i].r, from[i].g, from[i].b);
        to[i].a = static_cast<uchar>(isInAlpha ? from[i].a : isInverted ? 255 - grey : grey);
    }
    return result;
}

/// Each linear colour times `gain`, plus `lift`.
QImage regraded(QImage image, const dvec3& gain, const dvec3& lift)
{
    std::array<glm::u8vec3, 256> table{};
    for (size_t i = 0; i < table.size(); ++i)
        table[i] =
            round(255.0 * convertLinearToSRGB(gain * convertSRGBToLinear(dvec3(static_cast<double>(i) / 255)) + lift));
    for (glm::u8vec4& pixel : pixelsOf(image))
        pixel = {table[pixel.r].r, table[pixel.g].g, table[pixel.b].b, pixel.a};
    return image;
}

QImage asMetalness(QImage image)
{
    for (glm::u8vec4& pixel : pixelsOf(image))
        pixel = {255, 255, pixel.r, 255};
    return image;
}

} // namespace

template <typename Make>
MaterialFolder::SharedImage MaterialFolder::derived(const SharedImage& first, const SharedImage& second,
                                                    const std::array<double, 6>& how, const Make& make)
{
    SharedImage& image = m_images[{first, second, how}];
    if (!image) {
        const QSize size = first->size().expandedTo(second ? second->size() : QSize());
        checkLimit(m_pixels += qint64(size.width()) * size.height(), limits::texturePixels, "pixels of textures");
        image = std::make_shared<const QImage>(make());
    }
    return image;
}

void MaterialFolder::foldMask(MaterialDraft& draft)
{
    Material& material = draft.material;
    const SharedImage mask = draft.maskTexture.image;
    const SharedImage color = material.colorTexture.image;
    if (!mask ||
        (mask == color && !hasHoles(*mask))) // Exporters name a colour map again for its alpha, even without one.
        return;
    if (!color)
        material.colorTexture = draft.maskTexture;
    if (mask != color)
        material.colorTexture.image = derived(mask, color, {-1, draft.isMaskInverted ? 1.0 : 0.0},
                                              [&] { return withMask(color.get(), *mask, draft.isMaskInverted); });
    material.alphaMode =
        material.alpha == 1 && isCutOut(*material.colorTexture.image) ? AlphaMode::Mask : AlphaMode::Blend;
}

/// A veil reflects its part of the light, and leaves the rest to the surface beneath.
void MaterialFolder::addVeil(Material& material, const dvec3& veil)
{
    constexpr double faintest = 0.002;
    if (!(largestOf(veil) > faintest))
        return;
    const dvec3 gain = material.color * (1.0 - veil);
    const SharedImage image = material.colorTexture.image;
    material.color = image ? dvec3(1) : gain + veil;
    if (image)
        material.colorTexture.image = derived(image, nullptr, {gain.r, gain.g, gain.b, veil.r, veil.g, veil.b},
                                              [&] { return regraded(*image, gain, veil); });
}

Material MaterialFolder::folded(MaterialDraft draft)
{
    Material& material = draft.material;
    foldMask(draft);
    if (const SharedImage metal = draft.metalTexture.image) {
        material.metallicRoughnessTexture = draft.metalTexture;
        material.metallicRoughnessTexture.image = derived(metal, nullptr, {-2}, [&] { return asMetalness(*metal); });
    }

    const dvec4 specularTexel = meanTexel(draft.reflectanceTexture, Encoding::Srgb);
    if (draft.hasGlossinessMap)
        material.roughness = 1 - (1 - material.roughness) * specularTexel.a;
    const dvec3 reflectance = draft.specularWeight * clamp(draft.reflectance * dvec3(specularTexel), 0.0, 1.0);
    // Rounded, so that a plain material's 1 stays exactly that.
    material.specular = std::min(std::round(1e12 * luminance(reflectance) / plainReflectance) / 1e12, 1.0);
    dvec3 gloss = max(reflectance - plainReflectance, 0.0) / (1 - plainReflectance);
    if (largestOf(gloss) > 0)
        gloss *= 1 - material.metallic * meanTexel(material.metallicRoughnessTexture, Encoding::Linear).b;
    const double coat = plainReflectance * draft.clearcoat;

    if (material.transmission > 0) {
        const dvec3 inside = pow(draft.attenuation, dvec3(meanTexel(draft.thicknessTexture, Encoding::Linear).g));
        material.color *= mix(dvec3(1), inside * (1.0 - gloss) * (1 - coat), material.transmission);
        return material;
    }
    // Velvet owes its colour to its sheen, which reflects about a quarter of the light.
    const dvec3 sheen = draft.sheen * dvec3(meanTexel(draft.sheenTexture, Encoding::Srgb)) / 4.0;
    addVeil(material, 1.0 - (1.0 - gloss) * (1 - coat) * (1.0 - sheen));
    if (largestOf(gloss) > plainReflectance && !material.metallicRoughnessTexture) {
        // So much gloss is a mirror's, and only metal has that.
        const double whole = luminance(material.color * dvec3(meanTexel(material.colorTexture, Encoding::Srgb)));
        material.metallic = std::min(material.metallic + luminance(gloss) / whole, 1.0);
    }
    return material;
}

} // namespace lampwright::gltf
