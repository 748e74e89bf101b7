#include "render/formats/files.h"
#include "render/formats/profiles/lamp_text.h"
#include "render/formats/profiles/table.h"
#include "render/scene/limits.h"

#include <QRegularExpression>

namespace lampwright {
namespace {

/// The numbers after the TILT line. They are counted, whatever lines they stand on.
class IesNumbers {
public:
    IesNumbers(const QByteArray& text, qsizetype from)
        : m_text(text), m_at(from), m_line(text.first(from).count('\n') + 1)
    {
        // Commas part numbers, as the standard has it, unless they only ever stand between digits, in a file whose
        // numbers are parted by spaces and have no points.
        static const QRegularExpression separating(R"(\d\.\d|[^\d],|,[^\d]|,\d+,)");
        const QString body = QString::fromLatin1(text.mid(from, 4096));
        m_commaSeparates = body.left(body.lastIndexOf('\n') + 1).contains(separating);
    }

    double next(const char* what)
    {
        const QByteArrayView word = nextWord();
        if (word.isEmpty())
            throw Error(QString("it ends at line %1, where %2 should follow").arg(m_line).arg(what));
        return profileNumber(word, m_line, what);
    }

    std::vector<double> next(size_t count, const char* what)
    {
        std::vector<double> numbers;
        while (numbers.size() < count)
            numbers.push_back(next(what));
        return numbers;
    }

    /// Text may follow the table, but further numbers mean that the counts were wrong.
    void expectEnd()
    {
        int surplus = 0;
        for (QByteArrayView word = nextWord(); !word.isEmpty(); word = nextWord(), ++surplus) {
            bool isNumber = false;
            std::ignore = word.toDouble(&isNumber);
            if (!isNumber)
                return;
        }
        if (surplus > 0)
            throw Error(QString("it has %1 more numbers than its counts of angles call for").arg(surplus));
    }

private:
    QByteArrayView nextWord()
    {
        const auto separates = [&](char c) { return static_cast<uchar>(c) <= ' ' || (c == ',' && m_commaSeparates); };
        for (; m_at < m_text.size() && separates(m_text[m_at]); ++m_at)
            m_line += m_text[m_at] == '\n';
        const qsizetype start = m_at;
        while (m_at < m_text.size() && !separates(m_text[m_at]))
            ++m_at;
        return m_text.sliced(start, m_at - start);
    }

    QByteArrayView m_text;
    qsizetype m_at;
    qsizetype m_line;
    bool m_commaSeparates = true;
};

QString iesKeyword(const QString& header, const QString& keyword)
{
    const QRegularExpression pattern("\\[(?:" + keyword + ")\\](.*)", QRegularExpression::CaseInsensitiveOption);
    return pattern.match(header).captured(1).trimmed();
}

/// Types A and B, whose `planes` are horizontal and `gammas` vertical angles about the aim, resampled as type C.
/// Positive vertical angles lie towards C0, and horizontal ones run clockwise from there, towards C270.
Photometry asTypeC(const Photometry& source, bool isTypeA)
{
    const bool isMirrored = source.planes.front() == 0;
    Photometry shifted = source; // candelaAt() takes planes from 0 to 360.
    for (double& angle : shifted.planes)
        angle += 180;
    double finest = 2;
    for (const std::vector<double>* angles : {&source.planes, &source.gammas})
        for (size_t i = 1; i < angles->size(); ++i)
            finest = std::min(finest, (*angles)[i] - (*angles)[i - 1]);
    const int stepsPerDegree = static_cast<int>(std::min(std::ceil(4 / finest), 10.0));
    const bool reachesBehind = source.planes.front() < -90 || source.planes.back() > 90;

    Photometry table;
    for (int plane = 0; plane <= 360; ++plane)
        table.planes.push_back(plane);
    for (int step = 0; step <= (reachesBehind ? 180 : 90) * stepsPerDegree; ++step)
        table.gammas.push_back(static_cast<double>(step) / stepsPerDegree);
    for (const double plane : table.planes) {
        for (const double gamma : table.gammas) {
            const double sine = std::sin(glm::radians(gamma));
            const double ahead = std::cos(glm::radians(gamma));
            const double up = sine * std::cos(glm::radians(plane));
            const double right = -sine * std::sin(glm::radians(plane));
            double horizontal = glm::degrees(isTypeA ? std::atan2(right, ahead) : std::asin(right));
            const double vertical = glm::degrees(isTypeA ? std::asin(up) : std::atan2(up, ahead));
            if (isMirrored)
                horizontal = std::abs(horizontal);
            const bool isMeasured = horizontal >= source.planes.front() && horizontal <= source.planes.back();
            table.candela.push_back(isMeasured ? shifted.candelaAt(horizontal + 180, vertical) : 0);
        }
    }
    *std::ranges::max_element(table.candela) = source.peak(); // It may have fallen between the samples.
    return table;
}

/// Some discharge lamps dim as they tilt. `source` is what follows TILT=.
std::vector<Gap> readTiltFactors(const QString& source, IesNumbers& numbers)
{
    if (source.isEmpty() || source.toUpper().startsWith("NONE"))
        return {};
    if (source.toUpper() != "INCLUDE")
        return {
            {QString("How its lamp's output changes with tilt is in \"%1\", which is not read.").arg(source.left(80))}};
    numbers.next("the lamp's geometry");
    const char* pairs = "the number of tilt angles";
    const size_t count = profileCount(numbers.next(pairs), 0, limits::profileAngles, pairs);
    numbers.next(count, "a tilt angle");
    const std::vector<double> factors = numbers.next(count, "a tilt factor");
    const auto furthest = std::ranges::max_element(factors, {}, [](double factor) { return std::abs(factor - 1); });
    if (furthest == factors.end() || std::abs(*furthest - 1) <= 0.01)
        return {};
    return {{QString("Tilted, its lamp may give %1% of its output. It is taken to give all of it at any aim.")
                 .arg(100 * *furthest)}};
}

} // namespace

ProfileTable parseIes(const QByteArray& text)
{
    static const QRegularExpression tiltLine(R"(^[ \t]*TILT[ \t]*=[ \t]*(\S*).*$)",
                                             QRegularExpression::MultilineOption |
                                                 QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch tilt = tiltLine.match(QString::fromLatin1(text.left(limits::megabyte)));
    if (!tilt.hasMatch())
        throw Error("it is not an IES file, for it has no TILT= line");
    const QString header = QString::fromUtf8(text.first(tilt.capturedStart()));
    IesNumbers numbers(text, tilt.capturedEnd());
    const std::vector<Gap> gaps = readTiltFactors(tilt.captured(1), numbers);

    const auto count = [&](qint64 least, qint64 most, const char* what) {
        return profileCount(numbers.next(what), least, most, what);
    };
    const double lamps = numbers.next("the number of lamps");
    const double lumensPerLamp = numbers.next("the lumens per lamp");
    double factor = numbers.next("the candela multiplier");
    const size_t verticals = count(2, limits::profileAngles, "the number of vertical angles");
    const size_t horizontals = count(1, limits::profileAngles, "the number of horizontal angles");
    checkLimit(qint64(verticals) * qint64(horizontals), limits::profileValues, "intensities");
    const size_t type = count(1, 3, "the photometric type");
    const double metresPerUnit = count(1, 2, "the units type") == 1 ? 0.3048 : 1;
    const std::vector<double> opening = numbers.next(3, "the luminous opening's size");
    factor *= numbers.next("the ballast factor");
    // Later editions reserve this number, and 2019 puts a code in it.
    static const QRegularExpression laterEdition(R"(LM-63-(199[5-9]|20\d\d))",
                                                 QRegularExpression::CaseInsensitiveOption);
    const double ballastLampFactor = numbers.next("the ballast-lamp factor");
    if (!header.trimmed().section('\n', 0, 0).contains(laterEdition) && ballastLampFactor > 0)
        factor *= ballastLampFactor;
    const double watts = numbers.next("the input watts");

    Photometry table;
    table.gammas = numbers.next(verticals, "a vertical angle");
    table.planes = numbers.next(horizontals, "a horizontal angle");
    table.candela = numbers.next(verticals * horizontals, "a candela value");
    numbers.expectEnd();
    for (double& value : table.candela)
        value *= factor;
    if (type == 1) {
        checkAngles(table.gammas, 0, 180, "vertical angles");
        checkAngles(table.planes, -180, 360, "horizontal angles");
        unfoldPlanes(table);
    } else {
        checkAngles(table.gammas, -90, 90, "vertical angles");
        checkAngles(table.planes, -180, 180, "horizontal angles");
        table = asTypeC(table, type == 3);
    }

    // Length lies along C0. A round opening has a negative size and, before 2002, only one.
    const dvec2 sides(opening[1], opening[0]);
    table.isRound = all(lessThanEqual(sides, dvec2(0))) && sides != dvec2(0);
    const bool isCircle = table.isRound && opening[0] * opening[1] == 0;
    table.size = metresPerUnit * (isCircle ? dvec2(opening[0] + opening[1]) : sides);
    const double suspension = iesKeyword(header, "_SUSPENSION").toDouble();
    table.suspension = suspension > 0 ? std::min(metresPerUnit * suspension, 1e3) : 0;
    table.drop = metresPerUnit * std::abs(opening[2]) / 2 + table.suspension;
    table.sideHeights = dvec2(metresPerUnit * std::abs(opening[2]));
    table.watts = watts;
    table.maker = iesKeyword(header, "MANUFAC");
    table.product = iesKeyword(header, "LUMINAIRE");
    if (table.product.isEmpty())
        table.product = iesKeyword(header, "LUMCAT");
    table.gaps = gaps;
    QStringList descriptions;
    for (const char* keyword : {"LAMP", "LAMPCAT", "LUMINAIRE", "LUMCAT"})
        descriptions << iesKeyword(header, keyword);
    takeLampColor(table, iesKeyword(header, "_?(?:CCT|COLOU?R_?TEMP(?:ERATURE)?)"),
                  iesKeyword(header, "_?(?:CRI|COLOU?R_?RENDERING(?:_?INDEX)?)"), descriptions.join('\n'));
    const bool isAbsolute = lamps <= 0 || lumensPerLamp <= 0;
    return {std::move(table), isAbsolute ? 0 : lamps * lumensPerLamp, isAbsolute};
}

} // namespace lampwright
