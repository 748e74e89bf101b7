#include "render/scene/words.h"

#include "render/scene/property.h"

namespace lampwright {

QString capitalised(QString word)
{
    return word.replace(0, 1, word.left(1).toUpper());
}

QString counted(size_t count, const QString& noun)
{
    return QString("%L1 %2%3").arg(count).arg(noun, count == 1 ? "" : "s");
}

QString typeName(LightType type)
{
    static const QStringList names = findProperty(Light(), "type")->choices;
    return names[static_cast<int>(type)];
}

QString typeName(const Light& light)
{
    return typeName(light.type);
}

QString kindName(const Light& light)
{
    const bool isShaped = light.type == LightType::Area && light.shape != AreaShape::Rectangle;
    return isShaped ? std::get<QString>(findProperty(light, "shape")->get(light)) : typeName(light);
}

QString lengthText(double metres)
{
    const bool isSmall = metres != 0 && std::abs(metres) < 0.1;
    return isSmall ? QString("%L1 mm").arg(1000 * metres, 0, 'f', 1) : QString("%L1 m").arg(metres, 0, 'f', 2);
}

} // namespace lampwright
