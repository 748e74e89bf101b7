#include "render/formats/files.h"
#include "render/formats/profiles/lamp_text.h"
#include "render/formats/profiles/table.h"
#include "render/scene/limits.h"

#include <QRegularExpression>

namespace lampwright {
namespace {

/// One value a line. In the header a line's place gives its meaning, so a blank one counts.
class EulumdatLines {
public:
    explicit EulumdatLines(const QByteArray& text) : m_rest(text) {}

    QByteArrayView text(const char* what)
    {
        if (m_rest.isEmpty())
            throw Error(QString("it ends at line %1, where %2 should follow").arg(m_line).arg(what));
        const qsizetype end = m_rest.indexOf('\n');
        const QByteArrayView line = end < 0 ? m_rest : m_rest.first(end);
        m_rest = m_rest.sliced(std::min(line.size() + 1, m_rest.size()));
        ++m_line;
        return line.trimmed();
    }

    QString words(const char* what) { return QString::fromUtf8(text(what)); }

    void skip(size_t count)
    {
        for (size_t i = 0; i < count; ++i)
            text("the rest of the header");
    }

    double number(const char* what, std::optional<double> ifBlank = {})
    {
        const QByteArrayView word = text(what);
        return word.isEmpty() && ifBlank ? *ifBlank : profileNumber(word, m_line, what);
    }

    /// For a line that makers fill in freely. 0 where it holds no number.
    double looseNumber(const char* what)
    {
        static const QRegularExpression unit(R"((W|Watts?|mm|%|°)$)", QRegularExpression::CaseInsensitiveOption);
        const double number = words(what).remove(unit).replace(',', '.').toDouble();
        return std::isfinite(number) ? number : 0;
    }

    size_t count(qint64 least, qint64 most, const char* what) { return profileCount(number(what), least, most, what); }

    std::vector<double> numbers(size_t count, const char* what)
    {
        std::vector<double> values;
        while (values.size() < count)
            if (const QByteArrayView word = text(what); !word.isEmpty())
                values.push_back(profileNumber(word.endsWith('\x1a') ? word.chopped(1) : word, m_line, what));
        return values;
    }

    /// Further numbers mean that the counts or the symmetry were wrong.
    void expectEnd() const
    {
        const QByteArray rest = m_rest.trimmed().toByteArray() + '\n';
        bool isNumber = false;
        rest.first(rest.indexOf('\n')).replace(',', '.').toDouble(&isNumber);
        if (isNumber)
            throw Error(
                QString("after line %1 it has more intensities than its counts and symmetry call for").arg(m_line));
    }

private:
    QByteArrayView m_rest;
    qsizetype m_line = 0;
};

/// The C angles, out of all that are listed, whose intensities the file holds.
std::vector<double> storedPlanes(const std::vector<double>& listed, size_t symmetry)
{
    if (symmetry == 0)
        return listed;
    if (symmetry == 1)
        return {0};
    // Symmetry 3 runs from C270 through C0 to C90.
    const double from = symmetry == 3 ? -90 : 0;
    const double to = symmetry == 2 ? 180 : 90;
    std::vector<double> planes;
    for (const double turn : {-360.0, 0.0})
        for (const double angle : listed)
            if (angle < 360 && angle + turn >= from && angle + turn <= to)
                planes.push_back(angle + turn);
    if (planes.empty() || planes.front() != from || planes.back() != to)
        throw Error(QString("symmetry %1 needs the planes C%2 and C%3, which it does not list")
                        .arg(symmetry)
                        .arg(glm::mod(from, 360.0))
                        .arg(to));
    return planes;
}

} // namespace

ProfileTable parseEulumdat(const QByteArray& text)
{
    EulumdatLines lines(text);
    ProfileTable table;
    table.maker = lines.words("the maker");
    lines.number("the type indicator");
    const size_t symmetry = lines.count(0, 4, "the symmetry indicator");
    const size_t planeCount = lines.count(symmetry == 1 ? 0 : 1, limits::profileAngles, "the number of C planes");
    lines.skip(1);
    const size_t gammaCount = lines.count(2, limits::profileAngles, "the number of gamma angles");
    checkLimit(qint64(planeCount) * qint64(gammaCount), limits::profileValues, "intensities");
    lines.skip(2);
    table.product = lines.words("the luminaire's name");
    lines.skip(3);
    const double housingLength = lines.looseNumber("the luminaire's length");
    const double housingWidth = lines.looseNumber("the luminaire's width");
    const double housing = lines.looseNumber("the luminaire's height");
    table.housing = dvec3(housingWidth == 0 ? housingLength : housingWidth, housingLength, housing) / 1000.0;

    // In millimetres. Length lies along C90; a round opening has its diameter there, and no width.
    const double length = lines.number("the luminous area's length", 0);
    const double width = lines.number("the luminous area's width", 0);
    table.size = dvec2(width == 0 ? length : width, length) / 1000.0;
    table.isRound = width == 0;
    double shining = 0;
    for (int side = 0; side < 4; ++side) {
        const double height = lines.looseNumber("the luminous area's height");
        shining = std::max(shining, height);
        table.sideHeights[side % 2] += std::max(height, 0.0) / 2000;
    }
    // One that shines from its sides or upwards is not recessed, so all of its housing hangs below the ceiling.
    const double downwards = lines.looseNumber("the downward flux fraction");
    if (shining > 0 || (downwards > 0 && downwards < 99))
        table.drop = (std::max(housing, shining) - shining / 2) / 1000;
    lines.skip(1);
    const double conversion = lines.number("the conversion factor", 1);
    if (const double tilt = lines.looseNumber("the tilt"); tilt != 0)
        table.gaps.push_back({QString("It was measured at a tilt of %1°, so aimed straight down it stands for a "
                                      "luminaire that is mounted at that tilt.")
                                  .arg(tilt)});

    // Further lamp sets are alternatives to the first, whose flux is that of all its lamps.
    table.lampSets = lines.count(1, 100, "the number of lamp sets");
    table.isAbsolute = lines.looseNumber("the number of lamps") < 0;
    const QString lamp = lines.words("the type of lamps");
    table.lampFlux = lines.number("the lamps' flux");
    const QString temperature = lines.words("the colour temperature");
    takeLampColor(table, temperature, lines.words("the colour rendering"), lamp + '\n' + table.product);
    table.watts = lines.looseNumber("the wattage");
    constexpr size_t directRatios = 10;
    lines.skip(6 * (table.lampSets - 1) + directRatios);

    const std::vector<double> listed = lines.numbers(planeCount, "a C angle");
    if (symmetry != 1)
        checkAngles(listed, 0, 360, "C angles");
    table.planes = storedPlanes(listed, symmetry);
    table.gammas = lines.numbers(gammaCount, "a gamma angle");
    checkAngles(table.gammas, 0, 180, "gamma angles");
    table.candela = lines.numbers(table.planes.size() * gammaCount, "an intensity");
    lines.expectEnd();
    for (double& value : table.candela)
        value *= conversion * table.lampFlux / 1000;
    unfoldPlanes(table);
    return table;
}

} // namespace lampwright
