#pragma once

#include "render/scene/light.h"

#include <vector>

namespace lampwright {

/// RGB factors on the luminance over an area light's face, from its pattern and image. Their mean luminance there is 1,
/// unless all is black. Places run from (0, 0) at the top left, as seen from in front, to (1, 1).
class FaceImage {
public:
    static constexpr int side = 256;

    /// Null for an even face. Lights that are alike share one.
    static std::shared_ptr<const FaceImage> of(const Light& light);

    FaceImage(const QImage* image, FacePattern pattern, AreaShape shape);

    vec3 at(const vec2& place) const;
    /// Of the box between two corners.
    vec3 meanOver(const vec2& a, const vec2& b) const;
    /// Row by row, at side + 1 corners each way: the integral over all that lies above and to the left.
    const std::vector<vec4>& sums() const { return m_sums; }
    /// Whether it lights as an even face would, and shows only in reflections.
    bool isOutlineOnly() const { return m_isOutlineOnly; }

private:
    std::vector<vec3> m_texels;
    std::vector<vec4> m_sums;
    bool m_isOutlineOnly;
};

} // namespace lampwright
