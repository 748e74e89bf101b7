#include "ui/widgets/clock_text.h"

#include "render/scene/error.h"

#include <QLocale>
#include <QTime>

namespace lampwright {
namespace {

constexpr const char* endOfDay = "24:00"; // QTime stops a second short of it.

} // namespace

QString clockText(double hour)
{
    const int seconds = qRound(3600 * hour);
    return seconds == 24 * 3600 ? endOfDay : QTime(0, 0).addSecs(seconds).toString(seconds % 60 ? "HH:mm:ss" : "HH:mm");
}

double parseClock(const QString& text)
{
    const QString plain = text.toUpper().remove(' ');
    if (plain == endOfDay || plain == "24")
        return 24;
    for (const char* form : {"H:mm:ss", "H:mm", "H.mm", "H", "h:mmAP", "h.mmAP", "hAP"})
        if (const QTime time = QLocale::c().toTime(plain, form); time.isValid())
            return time.msecsSinceStartOfDay() / 3600e3;
    throw Error(QString("“%1” is not a time of day such as 14:30").arg(text));
}

} // namespace lampwright
