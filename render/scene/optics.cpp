#include "render/scene/optics.h"

#include "render/scene/color.h"
#include "render/scene/formulas.h"
#include "render/scene/texels.h"

#include <map>
#include <mutex>

namespace lampwright {
namespace {

constexpr int spotsPerMaterial = 2048;

/// Calls `visit(corners, area)` for each triangle.
template <typename Visit>
void visitTriangles(const Part& part, const Visit& visit)
{
    const dmat3 linear(part.transform);
    const std::vector<vec3>& at = part.mesh->positions;
    for (const glm::uvec3& corners : part.mesh->triangles)
        visit(corners, length(cross(linear * dvec3(at[corners.y] - at[corners.x]),
                                    linear * dvec3(at[corners.z] - at[corners.x]))) /
                           2);
}

/// The middle of the texel, where a changed colour is the same whether it is changed before or after filtering.
vec2 snapped(const vec2& uv, const Texture& texture)
{
    if (!texture || !std::isnormal(determinant(texture.transform)))
        return uv;
    const vec2 size(texture.image->width(), texture.image->height());
    return inverse(texture.transform) * vec3((floor(vec2(texture.transform * vec3(uv, 1)) * size) + 0.5F) / size, 1);
}

/// The `index`th point of Roberts's R2 sequence, folded into the triangle.
SurfaceSpot spotOn(const Part& part, const glm::uvec3& corners, size_t index)
{
    const Mesh& mesh = *part.mesh;
    vec2 weights(fract(0.5 + static_cast<double>(index) * dvec2(0.7548776662, 0.5698402910)));
    if (weights.x + weights.y > 1)
        weights = 1.0F - weights;
    return {mesh.uvs.empty() ? vec2(0) : snapped(interpolated(mesh.uvs, corners, weights), part.material->colorTexture),
            mesh.colors.empty() ? vec4(1) : interpolated(mesh.colors, corners, weights)};
}

MaterialUse useOf(const std::vector<const Part*>& parts)
{
    MaterialUse use{parts[0]->material};
    for (const Part* part : parts)
        visitTriangles(*part, [&](const glm::uvec3& /*corners*/, double area) { use.area += area; });
    const auto varies = [](const Part* part) { return !part->mesh->uvs.empty() || !part->mesh->colors.empty(); };
    if (use.area > 0 && std::ranges::any_of(parts, varies)) {
        double due = 0.5;
        for (const Part* part : parts)
            visitTriangles(*part, [&](const glm::uvec3& corners, double area) {
                due += area / use.area * spotsPerMaterial;
                while (static_cast<double>(use.spots.size() + 1) <= due)
                    use.spots.push_back(spotOn(*part, corners, use.spots.size()));
            });
    }
    if (use.spots.empty())
        use.spots.emplace_back();
    return use;
}

std::vector<MaterialUse> surveyOf(const Model& model)
{
    std::map<QString, std::vector<const Part*>> partsByMaterial;
    for (const Part& part : model.parts)
        partsByMaterial[part.material->name].push_back(&part);
    std::vector<MaterialUse> uses;
    uses.reserve(partsByMaterial.size());
    for (const auto& [name, parts] : partsByMaterial)
        uses.push_back(useOf(parts));
    std::ranges::stable_sort(uses, std::greater(), &MaterialUse::area);
    return uses;
}

/// Of a place that is all there.
Optics solidOptics(const Material& material, const vec2& uv, const dvec3& color)
{
    const vec4 packed = texelAt(material.metallicRoughnessTexture, uv, Encoding::Linear);
    const float alpha = glsl::alphaOf(static_cast<float>(material.roughness) * packed.g);
    const double metal = material.metallic * packed.b;
    const double glass = material.transmission * texelAt(material.transmissionTexture, uv, Encoding::Linear).r;
    const double shade =
        material.diffuseTransmission * texelAt(material.diffuseTransmissionTexture, uv, Encoding::Linear).a;
    const dvec3 shadeColor = material.diffuseTransmissionColor *
                             dvec3(texelAt(material.diffuseTransmissionColorTexture, uv, Encoding::Srgb));
    const double value = luminance(color);
    const double coat = material.specular * glsl::meanCoatAlbedo(alpha);
    const double diffuse = (1 - coat) * (1 - glass);
    // The coat's albedo is 4% and the rest Schlick's grazing term, which brightens a metal in the same way.
    const double grazing = std::max(glsl::meanCoatAlbedo(alpha) - 0.04 * (1 - glsl::meanRescatteredPart(alpha)), 0.0);
    return {std::lerp(coat + diffuse * (1 - shade) * value, std::lerp(value, 1, grazing / 0.96), metal),
            (1 - metal) * (glass * value + diffuse * shade * luminance(shadeColor)), color};
}

} // namespace

std::shared_ptr<const std::vector<MaterialUse>> materialUsesOf(const std::shared_ptr<const Model>& model)
{
    static std::mutex mutex;
    static std::map<std::weak_ptr<const Model>, std::shared_ptr<const std::vector<MaterialUse>>, std::owner_less<>>
        kept;
    const std::scoped_lock lock(mutex);
    if (const auto known = kept.find(model); known != kept.end())
        return known->second;
    std::erase_if(kept, [](const auto& entry) { return entry.first.expired(); });
    return kept[model] = std::make_shared<const std::vector<MaterialUse>>(model ? surveyOf(*model) : surveyOf({}));
}

const MaterialUse* findUse(const std::vector<MaterialUse>& uses, const QString& name)
{
    const auto found = std::ranges::find_if(uses, [&](const MaterialUse& use) { return use.material->name == name; });
    return found == uses.end() ? nullptr : &*found;
}

Optics opticsOf(const Material& material, const std::vector<SurfaceSpot>& spots,
                const std::function<vec3(const vec3&)>& recolor)
{
    Optics sum;
    double count = 0;
    for (const auto& [uv, vertexColor] : spots) {
        const vec4 base = baseColorAt(material, uv, vertexColor);
        if (material.alphaMode == AlphaMode::Mask && base.a == 0)
            continue;
        const Optics solid = solidOptics(material, uv, recolor(vec3(base)));
        sum.reflectance += base.a * solid.reflectance;
        sum.transmittance += 1 - base.a + base.a * solid.transmittance;
        sum.color += solid.color;
        ++count;
    }
    return count > 0 ? Optics{sum.reflectance / count, sum.transmittance / count, sum.color / count} : Optics{0, 1};
}

} // namespace lampwright
