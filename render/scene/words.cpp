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

} // namespace lampwright
