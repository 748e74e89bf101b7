#pragma once

#include "render/scene/material.h"

#include <map>

namespace lampwright::gltf {

/// A material with the layers that Material has no place for, until their images are decoded and they are folded in.
struct MaterialDraft {
    Material material;
    dvec3 reflectance{0.04}; ///< Head-on, of what is not metal, before `specularWeight`.
    double specularWeight = 1;
    double clearcoat = 0;
    dvec3 sheen{0};
    dvec3 attenuation{1}; ///< What its inside passes.
    bool isMaskInverted = false;
    bool hasGlossinessMap = false; ///< In the alpha of `reflectanceTexture`.
    Texture reflectanceTexture;
    Texture sheenTexture;
    Texture thicknessTexture;
    Texture maskTexture;
    Texture metalTexture;
};

/// Folds drafts into plain materials that reflect and pass as much light. Each image that takes is made once.
class MaterialFolder {
public:
    /// Throws Error.
    Material folded(MaterialDraft draft);

private:
    using SharedImage = std::shared_ptr<const QImage>;

    void foldMask(MaterialDraft& draft);
    void addVeil(Material& material, const dvec3& veil);
    template <typename Make>
    SharedImage derived(const SharedImage& first, const SharedImage& second, const std::array<double, 6>& how,
                        const Make& make);

    std::map<std::tuple<SharedImage, SharedImage, std::array<double, 6>>, SharedImage> m_images;
    qint64 m_pixels = 0;
};

} // namespace lampwright::gltf
