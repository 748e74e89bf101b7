#include "render/formats/skies/epw.h"

#include "render/formats/files.h"

#include <QRegularExpression>

namespace lampwright {
namespace {

// Fields of a row, from 0.
constexpr int monthField = 1;
constexpr int dayField = 2;
constexpr int hourField = 3;
constexpr int dewPointField = 7;
constexpr int directField = 14;
constexpr int diffuseField = 15;

constexpr double missingRadiation = 9999;
constexpr double mostRadiation = 2000; // W/m²: half as much again as the sun gives in space.

/// One line, whose fields a spreadsheet may have quoted, padded, or given decimal commas between semicolons.
class EpwLine {
public:
    EpwLine(QStringView text, QChar separator, qsizetype number) : m_fields(text.split(separator)), m_number(number)
    {
        for (QStringView& field : m_fields) {
            field = field.trimmed();
            if (field.size() >= 2 && field.front() == u'"' && field.back() == u'"')
                field = field.sliced(1, field.size() - 2);
        }
        while (!m_fields.isEmpty() && m_fields.back().isEmpty())
            m_fields.removeLast();
    }

    qsizetype size() const { return m_fields.size(); }
    QStringView operator[](qsizetype field) const { return m_fields.value(field); }
    Error error(const QString& problem) const { return Error(QString("line %1: %2").arg(m_number).arg(problem)); }

    double number(qsizetype field, const char* what, double least, double most) const
    {
        bool isNumber = false;
        const double value = (*this)[field].toString().replace(u',', u'.').toDouble(&isNumber);
        if (!isNumber || std::isnan(value) || value < least || value > most)
            throw error(
                QString("the %1 is \"%2\" but must be a number from %3 to %4")
                    .arg(what, (*this)[field].left(20).toString(), QString::number(least), QString::number(most)));
        return value;
    }

    /// Nothing where it is empty, or `missing` or more.
    std::optional<double> reading(qsizetype field, const char* what, double least, double most, double missing) const
    {
        if ((*this)[field].isEmpty() || std::abs(number(field, what, -1e9, 1e9)) >= missing)
            return {};
        return number(field, what, least, most);
    }

private:
    QList<QStringView> m_fields;
    qsizetype m_number;
};

/// Its numbers are counted from the last, since a place's name may hold commas. Some makers add words after them.
void readLocation(const EpwLine& line, Weather& weather)
{
    if (line.size() < 9)
        throw line.error("the LOCATION lacks its latitude, longitude or time zone");
    qsizetype end = line.size();
    while (end > 10 && std::ranges::any_of(line[end - 1], [](QChar character) { return character.isLetter(); }))
        --end;
    const qsizetype latitude = std::max<qsizetype>(end - 4, 6);
    weather.place = line[1].toString().remove(u'"');
    weather.latitude = line.number(latitude, "latitude", -90, 90);
    weather.longitude = line.number(latitude + 1, "longitude", -180, 180);
    weather.utcOffset = line.number(latitude + 2, "time zone", -12, 14);
}

size_t hourOf(const EpwLine& row)
{
    const auto month = static_cast<int>(row.number(monthField, "month", 1, 12));
    const auto day = static_cast<int>(row.number(dayField, "day", 1, QDate(2024, month, 1).daysInMonth()));
    return 24 * Weather::dayOf(month, day) + static_cast<int>(row.number(hourField, "hour", 1, 24)) - 1;
}

std::optional<Radiation> radiationIn(const EpwLine& row)
{
    constexpr double noise = -20; // Instruments read a little below 0 at night.
    const auto direct = row.reading(directField, "direct radiation", noise, mostRadiation, missingRadiation);
    const auto diffuse = row.reading(diffuseField, "diffuse radiation", noise, mostRadiation, missingRadiation);
    if (!direct || !diffuse)
        return {};
    return Radiation{std::max(*direct, 0.0), std::max(*diffuse, 0.0),
                     row.reading(dewPointField, "dew point", -99, 70, 99).value_or(Radiation().dewPoint)};
}

} // namespace

Weather parseEpw(const QByteArray& bytes)
{
    static const QRegularExpression start(R"(^\s*"?LOCATION"?\s*?([,;\t]))", QRegularExpression::CaseInsensitiveOption);
    QString text = QString::fromUtf8(asUtf8(bytes)).replace("\r\n", "\n").replace(u'\r', u'\n');
    if (text.startsWith("sep=") && text.indexOf(u'\n') == 5) // A hint to spreadsheets.
        text.remove(0, 5);
    const QRegularExpressionMatch match = start.match(text.left(1000));
    if (!match.hasMatch())
        throw Error("it is not an EPW weather file, for it does not start with LOCATION");
    const QChar separator = match.captured(1).front();

    Weather weather;
    bool hasLocation = false;
    std::vector<bool> isListed(weather.hours.size());
    std::optional<size_t> latest;
    double readings = 0; // Of the latest hour, where there are several rows to it.
    qsizetype number = 0;
    for (const QStringView content : qTokenize(text, u'\n')) {
        const EpwLine line(content.left(4000), separator, ++number);
        if (line.size() == 0 || line[0] == u"\x1a")
            continue;
        if (!std::exchange(hasLocation, true))
            readLocation(line, weather);
        if (!latest && (line[0].isEmpty() || !line[0].front().isDigit()))
            continue;
        if (line.size() <= diffuseField)
            throw line.error(QString("it has %1 fields, but a row needs at least 16").arg(line.size()));
        const size_t hour = hourOf(line);
        if (hour != latest && isListed[hour])
            throw line.error("this hour was listed before, and a weather file can hold only one year");
        isListed[hour] = true;
        readings = std::exchange(latest, hour) == hour ? readings : 0;
        if (const std::optional<Radiation> radiation = radiationIn(line)) {
            const Radiation mean = weather.hours[hour].value_or(*radiation);
            const double part = 1 / ++readings;
            weather.hours[hour] = {std::lerp(mean.direct, radiation->direct, part),
                                   std::lerp(mean.diffuse, radiation->diffuse, part), radiation->dewPoint};
        }
    }
    if (!latest)
        throw Error("it has no rows of weather");
    if (std::ranges::none_of(weather.hours, [](const auto& hour) { return hour && hour->direct + hour->diffuse > 0; }))
        throw Error("it has no solar radiation: fields 15 and 16 are missing or 0 in every row");
    return weather;
}

} // namespace lampwright
