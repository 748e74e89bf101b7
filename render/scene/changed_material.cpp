#include "render/scene/changed_material.h"

#include "render/scene/color.h"
#include "render/scene/finishes.h"

#include <glm/gtc/color_space.hpp>

#include <map>
#include <mutex>

namespace lampwright {
namespace {

/// Even black grows lighter in the end.
vec3 lifted(const vec3& color, double gain)
{
    return min(static_cast<float>(gain) * max(color, 0.002F), 1.0F);
}

/// Makes one change after another, and knows what they have left of the pattern.
class Repainter {
public:
    explicit Repainter(const MaterialUse& use) : m_material(*use.material), m_spots(use.spots) {}

    ChangedMaterial apply(const MaterialChange& change)
    {
        if (const CommonFinish* finish = finishNamed(change.finish))
            setFinish(*finish);
        m_material.roughness = change.roughness.value_or(m_material.roughness);
        if (change.color)
            paint(*change.color);
        if (change.transmittance)
            setTransmittance(*change.transmittance, !change.roughness);
        if (change.reflectance && !isClear())
            setReflectance(*change.reflectance);
        return {std::make_shared<const Material>(m_material), m_keepsVertexColors, opticsOf(m_material, m_spots)};
    }

private:
    bool isClear() const { return m_material.transmission == 1 && !m_material.transmissionTexture; }

    void setFinish(const CommonFinish& finish)
    {
        Material plain{.name = m_material.name, .roughness = finish.roughness};
        if (m_material.alphaMode == AlphaMode::Mask && m_material.colorTexture) {
            plain.alphaMode = AlphaMode::Mask;
            plain.alpha = m_material.alpha;
            plain.alphaCutoff = m_material.alphaCutoff;
            plain.colorTexture = m_material.colorTexture;
        }
        m_material = plain;
        paint(finish.hue);
        if (finish.transmittance > 0) {
            m_material.transmission = 1;
            scaleTo(&Optics::transmittance, finish.transmittance);
        } else {
            setReflectance(finish.reflectance);
        }
    }

    void paint(const dvec3& color)
    {
        if (m_material.alphaMode == AlphaMode::Opaque)
            m_material.colorTexture = {};
        bake(infinity);
        m_material.color = color;
    }

    void setReflectance(double reflectance)
    {
        // A gloss that would be too much by itself gives up half of it to the colour.
        const double gloss = opticsOf(m_material, m_spots, [](const vec3&) { return vec3(0); }).reflectance;
        if (gloss > reflectance)
            m_material.specular *= reflectance / gloss / 2;
        scaleTo(&Optics::reflectance, reflectance);
    }

    void setTransmittance(double transmittance, bool mayPolish)
    {
        if (m_material.alphaMode == AlphaMode::Blend)
            m_material.alphaMode = AlphaMode::Opaque;
        if (transmittance == 0) {
            m_material.transmission = m_material.diffuseTransmission = 0;
        } else if (m_material.diffuseTransmission > 0 && !m_material.isGlass()) {
            m_material.diffuseTransmission = 1;
            m_material.diffuseTransmission = std::min(transmittance / opticsOf(m_material, m_spots).transmittance, 1.0);
        } else {
            if (!m_material.isGlass() && mayPolish)
                m_material.roughness = 0;
            if (!m_material.isGlass())
                m_material.metallic = 0;
            m_material.transmission = 1;
            scaleTo(&Optics::transmittance, transmittance);
        }
    }

    void scaleTo(double Optics::* figure, double wanted)
    {
        const auto figureWith = [&](const std::function<vec3(const vec3&)>& recolor) {
            return opticsOf(m_material, m_spots, recolor).*figure;
        };
        const double ofBlack = figureWith([](const vec3&) { return vec3(0); });
        const double factor = std::max(wanted - ofBlack, 0.0) / (figureWith(std::identity()) - ofBlack);
        if (factor * largestOf(m_material.color) <= 1) {
            m_material.color *= factor;
            return;
        }
        // No place may go past white, so the brightest stop there and the others make up for it.
        foldVertexColors();
        double low = 1e-3;
        double high = 1e3;
        while (high > 1.00001 * low) {
            const double gain = std::sqrt(low * high);
            (figureWith([gain](const vec3& color) { return lifted(color, gain); }) < wanted ? low : high) = gain;
        }
        bake(low);
    }

    void foldVertexColors()
    {
        dvec3 sum(0);
        for (SurfaceSpot& spot : m_spots) {
            sum += dvec3(spot.vertexColor);
            spot.vertexColor = vec4(vec3(1), spot.vertexColor.a);
        }
        m_material.color *= sum / static_cast<double>(m_spots.size());
        m_keepsVertexColors = false;
    }

    /// Makes the colour lifted() everywhere.
    void bake(double gain)
    {
        foldVertexColors();
        if (!m_material.colorTexture) {
            m_material.color = lifted(m_material.color, gain);
            return;
        }
        std::array<glm::u8vec3, 256> table{};
        for (size_t i = 0; i < table.size(); ++i) {
            const vec3 color = vec3(m_material.color) * convertSRGBToLinear(vec3(static_cast<float>(i) / 255));
            table[i] = round(255.0F * convertLinearToSRGB(lifted(color, gain)));
        }
        QImage image = m_material.colorTexture.image->copy();
        for (glm::u8vec4& texel : std::span(reinterpret_cast<glm::u8vec4*>(image.bits()), image.sizeInBytes() / 4))
            texel = {table[texel.r].r, table[texel.g].g, table[texel.b].b, texel.a};
        m_material.colorTexture.image = std::make_shared<const QImage>(std::move(image));
        m_material.color = dvec3(1);
    }

    Material m_material;
    std::vector<SurfaceSpot> m_spots;
    bool m_keepsVertexColors = true;
};

/// Keeps what was made from a source for as long as the source lives, for the last few variants of each.
template <typename Source, typename Variant, typename Made>
class Derivatives {
public:
    template <typename Make>
    Made of(const std::shared_ptr<const Source>& source, const Variant& variant, const Make& make)
    {
        constexpr size_t mostVariants = 4;
        const std::scoped_lock lock(m_mutex);
        if (m_made.size() > 2 * m_living) {
            std::erase_if(m_made, [](const auto& entry) { return entry.first.expired(); });
            m_living = m_made.size();
        }
        auto& made = m_made[source];
        const auto known = std::ranges::find(made, variant, &std::pair<Variant, Made>::first);
        if (known != made.end())
            return known->second;
        if (made.size() == mostVariants)
            made.erase(made.begin());
        return made.emplace_back(variant, make()).second;
    }

private:
    std::mutex m_mutex;
    std::map<std::weak_ptr<const Source>, std::vector<std::pair<Variant, Made>>, std::owner_less<>> m_made;
    size_t m_living = 0;
};

} // namespace

ChangedMaterial changedMaterial(const MaterialUse& use, const MaterialChange& change)
{
    static Derivatives<Material, MaterialChange, ChangedMaterial> kept;
    return kept.of(use.material, change, [&] { return Repainter(use).apply(change); });
}

std::shared_ptr<const Mesh> withoutVertexColors(const std::shared_ptr<const Mesh>& mesh)
{
    static Derivatives<Mesh, bool, std::shared_ptr<const Mesh>> kept;
    if (mesh->colors.empty())
        return mesh;
    return kept.of(mesh, true, [&] {
        const auto white = std::make_shared<Mesh>(*mesh);
        for (vec4& color : white->colors)
            color = vec4(vec3(1), color.a);
        return white;
    });
}

} // namespace lampwright
