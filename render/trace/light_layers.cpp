#include "render/trace/light_layers.h"

#include "render/lights/emitter.h"
#include "render/scene/error.h"
#include "render/scene/sky.h"

#include <map>

namespace lampwright {
namespace {

constexpr qint64 mostLayers = 256;
constexpr qint64 mostLayerPixels = 150'000'000; // 1.8 GB.
/// Blender keeps 63 bytes of a layer's name, and a number may follow.
constexpr qsizetype mostNameBytes = 56;

/// In an EXR file a dot parts a layer from its channel, and compositors keep some names for themselves.
QString layerNameOf(const QString& stated, const QStringList& taken)
{
    QString base;
    for (const char32_t code : stated.simplified().toUcs4()) {
        const QString letter = code == U'.' || !QChar::isPrint(code) ? "_" : QString::fromUcs4(&code, 1);
        if ((base + letter).toUtf8().size() > mostNameBytes)
            break;
        base += letter;
    }
    if (base.isEmpty())
        base = "Light";
    const QStringList kept = taken + QStringList{"rgb", "rgba", "alpha", "depth", "Combined"};
    QString name = base;
    for (int number = 2; kept.contains(name, Qt::CaseInsensitive); ++number)
        name = base + ' ' + QString::number(number);
    return name;
}

} // namespace

LightLayers::LightLayers(const std::vector<Light>& lights, const ivec2& size)
{
    const qint64 most = std::min(mostLayers, mostLayerPixels / std::max(qint64{size.x} * size.y, qint64{1}));
    std::map<QString, unsigned> groups;
    for (const Light& light : lights) {
        if (weightOf(light) == dvec3(0) && (!isSky(light) || weightOf(sunOf(light)) == dvec3(0)))
            continue;
        const unsigned layer = light.group.isEmpty() ? count() : groups.try_emplace(light.group, count()).first->second;
        m_layers[light.id] = m_layers[sunIdOf(light.id)] = layer;
        if (layer < count())
            continue;
        if (count() >= most)
            throw Error(QString("a picture of this size holds layers for at most %1 lights or groups; put more of the "
                                "lights into groups")
                            .arg(most - 1));
        m_names << layerNameOf(light.group.isEmpty() ? light.name : light.group, m_names);
    }
}

unsigned LightLayers::of(Id light) const
{
    const auto found = m_layers.find(light);
    return found == m_layers.end() ? rest : found->second;
}

} // namespace lampwright
