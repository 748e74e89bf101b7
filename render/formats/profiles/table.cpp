#include "render/formats/profiles/table.h"

#include "render/formats/files.h"

namespace lampwright {

Photometry ProfileTable::asListed() const
{
    Photometry listed = *this;
    if (lampSets > 1)
        listed.gaps.push_back({QString("It lists %1 sets of lamps, and only the first, of %2 lm, is taken to shine.")
                                   .arg(lampSets)
                                   .arg(lampFlux)});
    return listed;
}

ProfileTable parseTable(const QByteArray& bytes, bool isEulumdat)
{
    const QByteArray text = asUtf8(bytes).replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', '\n');
    if (text.trimmed().isEmpty())
        throw Error("it is empty");
    ProfileTable table = isEulumdat ? parseEulumdat(text) : parseIes(text);
    finishTable(table);
    return table;
}

void finishTable(Photometry& table)
{
    // Noise in a goniometer's dark readings leaves small negative values in real files.
    const double peak = table.peak();
    if (const double least = std::ranges::min(table.candela); least < -0.05 * peak)
        throw Error(QString("it has an intensity of %1 cd, but none can be negative").arg(least));
    if (!(peak <= 1e12))
        throw Error(QString("its peak of %1 cd is beyond any luminaire").arg(peak));
    for (double& value : table.candela)
        value = std::max(value, 0.0);
    table.flux = table.integral();
    if (!(table.flux > 0))
        throw Error("it gives no light: its intensities, multiplier or lamp flux are zero");
    table.size = min(abs(table.size), 1e3);
    table.housing = clamp(table.housing, 0.0, 1e3);
    table.drop = std::min(std::abs(table.drop), 1e3);
    table.detail = table.finestDetail();
    table.watts = std::max(table.watts, 0.0);
}

double profileNumber(QByteArrayView word, qsizetype line, const char* what)
{
    bool isNumber = false;
    const double number =
        word.contains(',') ? word.toByteArray().replace(',', '.').toDouble(&isNumber) : word.toDouble(&isNumber);
    if (!isNumber || !std::isfinite(number))
        throw Error(
            QString("line %1: %2 is \"%3\" but must be a number")
                .arg(QString::number(line), what, QString::fromUtf8(word.first(std::min<qsizetype>(word.size(), 40)))));
    return number;
}

size_t profileCount(double number, qint64 least, qint64 most, const char* what)
{
    if (number != std::floor(number) || number < static_cast<double>(least) || number > static_cast<double>(most))
        throw Error(
            QString("%1 is %2 but must be a whole number from %3 to %4").arg(what).arg(number).arg(least).arg(most));
    return static_cast<size_t>(number);
}

void checkAngles(const std::vector<double>& angles, double least, double most, const char* what)
{
    constexpr double finestStep = 1e-6;
    for (size_t i = 0; i < angles.size(); ++i) {
        if (angles[i] < least || angles[i] > most)
            throw Error(
                QString("the %1 include %2 but must be from %3 to %4").arg(what).arg(angles[i]).arg(least).arg(most));
        if (i > 0 && angles[i] < angles[i - 1] + finestStep)
            throw Error(QString("the %1 must rise, but %2 follows %3").arg(what).arg(angles[i]).arg(angles[i - 1]));
    }
}

void unfoldPlanes(Photometry& table)
{
    const double first = table.planes.front();
    const double last = table.planes.back();
    std::map<double, size_t> rows; // From each angle of the circle to the stored plane that it shows.
    const auto show = [&](double angle, size_t row) {
        rows.try_emplace(glm::mod(std::round(angle * 1e6), 360e6) / 1e6, row);
    };
    for (size_t row = 0; row < table.planes.size(); ++row)
        show(table.planes[row], row);
    const bool isQuadrant = first == 0 && last == 90;
    const bool mirrorsInC0 = isQuadrant || (last - first == 180 && std::fmod(first, 180) == 0);
    const bool mirrorsInC90 = isQuadrant || (last - first == 180 && std::fmod(std::abs(first), 180) == 90);
    for (size_t row = 0; row < table.planes.size(); ++row) {
        const double angle = table.planes[row];
        if (mirrorsInC0)
            show(-angle, row);
        if (mirrorsInC90)
            show(180 - angle, row);
        if (isQuadrant)
            show(180 + angle, row);
    }
    if (rows.size() > 1 && !mirrorsInC0 && !mirrorsInC90 && last - first < 240)
        throw Error(QString("its planes run from %1 to %2, which is neither the full circle nor a symmetry")
                        .arg(first)
                        .arg(last));

    const size_t width = table.gammas.size();
    std::vector<double> planes;
    std::vector<double> candela;
    const auto append = [&](double angle, size_t row, size_t next, double part) {
        planes.push_back(angle);
        for (size_t i = 0; i < width; ++i)
            candela.push_back(glm::mix(table.candela[row * width + i], table.candela[next * width + i], part));
    };

    const auto [lowAngle, lowRow] = *rows.begin();
    const auto [highAngle, highRow] = *rows.rbegin();
    const double partAtZero = (360 - highAngle) / (360 - highAngle + lowAngle);
    if (lowAngle > 0)
        append(0, highRow, lowRow, partAtZero);
    for (const auto& [angle, row] : rows)
        append(angle, row, row, 0);
    append(360, highRow, first == 0 && last == 360 ? table.planes.size() - 1 : lowRow, partAtZero);
    table.planes = std::move(planes);
    table.candela = std::move(candela);
}

} // namespace lampwright
