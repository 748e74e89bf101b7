#pragma once

#include "render/scene/light.h"

#include <QStringList>

#include <unordered_map>

namespace lampwright {

/// Sorts the lights that shine into a picture's layers: one for each group, and one for each light that is in none.
class LightLayers {
public:
    /// The layer of whatever belongs to no light.
    static constexpr unsigned rest = 0;

    /// Puts everything into that one.
    LightLayers() = default;
    /// Throws Error where the layers of a picture of that size would be too many to hold.
    LightLayers(const std::vector<Light>& lights, const ivec2& size);

    /// See PictureLayer.
    const QStringList& names() const { return m_names; }
    unsigned count() const { return static_cast<unsigned>(m_names.size()); }
    /// A sky's sun is in its sky's.
    unsigned of(Id light) const;

private:
    QStringList m_names{"Glow and ambient"};
    std::unordered_map<Id, unsigned> m_layers;
};

} // namespace lampwright
