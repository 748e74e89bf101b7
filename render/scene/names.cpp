#include "render/scene/names.h"

#include <QRegularExpression>

namespace lampwright {

QString UniqueNames::take(const QString& wanted)
{
    QString name = wanted;
    if (m_taken.contains(name)) {
        static const QRegularExpression numbered("^(.*) (\\d{1,9})$");
        const QRegularExpressionMatch match = numbered.match(wanted);
        const QString stem = match.hasMatch() ? match.captured(1) : wanted;
        qint64& number = m_lastNumbers[stem];
        number = std::max(number, match.hasMatch() ? match.captured(2).toLongLong() : 1);
        while (m_taken.contains(name))
            name = stem + ' ' + QString::number(++number);
    }
    m_taken.insert(name);
    return name;
}

} // namespace lampwright
