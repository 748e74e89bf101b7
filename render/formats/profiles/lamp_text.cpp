#include "render/formats/profiles/lamp_text.h"

#include <QRegularExpression>

#include <set>

namespace lampwright {
namespace {

using LampFigures = std::set<double>;

QRegularExpression lampPattern(const QString& pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

/// The first group of every match, as `valueOf` reads it.
LampFigures lampFigures(const QString& text, const QRegularExpression& pattern, double (*valueOf)(QString))
{
    LampFigures figures;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text.left(2000)))
        figures.insert(valueOf(match.captured(1)));
    return figures;
}

double plainFigure(QString text)
{
    return text.replace(',', '.').toDouble();
}

double groupedFigure(QString text)
{
    return text.remove('.').remove(',').remove(' ').toDouble();
}

// IEC 60081's code: 830 is Ra 80 or more, at 3000 K.
double kelvinOfCode(QString code)
{
    return 100 * code.remove(0, 1).toDouble();
}

double renderingOfCode(QString code)
{
    return 10 * code.remove(1, 2).toDouble();
}

/// The least Ra of a group of DIN 5035.
double renderingOfGroup(QString group)
{
    static const QHash<QString, double> least{{"1A", 90}, {"1B", 80}, {"2A", 70}, {"2B", 60}, {"3", 40}};
    return least.value(std::move(group).toUpper());
}

/// The first source that says anything decides.
void takeFigure(double& figure, double least, double most, std::initializer_list<LampFigures> sources)
{
    for (LampFigures figures : sources) {
        std::erase_if(figures, [&](double value) { return value < least || value > most; });
        if (figures.size() == 1)
            figure = *figures.begin();
        if (!figures.empty())
            return;
    }
}

} // namespace

void takeLampColor(Photometry& table, const QString& temperature, const QString& rendering, const QString& description)
{
    static const QString code = R"(([6-9](?:22|24|27|30|35|40|50|54|57|60|65))(?![.,]?\d| ?(?:lm|lum|m[am]|w\b|x)))";
    static const QRegularExpression codeField = lampPattern(R"((?<![\d.,]))" + code);
    static const QRegularExpression codeInText = lampPattern(R"((?:/|\bLED |[/-][6-9]\d\d-))" + code);
    static const QRegularExpression kelvinField = lampPattern(R"((?<![\d.,])(\d\d?[., ]?\d{3})(?!\d))");
    static const QRegularExpression kelvinInText =
        lampPattern(R"((?<![\d.,])(\d{4,5})(?=(?: ?(?:[-–/]|\.\.+|to) ?\d{4})* ?°?K(?:elvin)?(?![a-z])))");
    static const QRegularExpression indexField = lampPattern(R"(^\D*(?:[12][AB]\D*)?(\d{2,3}(?:[.,]\d+)?)(?!\d))");
    static const QRegularExpression groupField = lampPattern(R"(^([12][AB]|3$))");
    static const QRegularExpression indexInText =
        lampPattern(R"((?|(?<![a-z])(?:CRI|Ra)[ :=>≥]*(\d\d)(?!\d)|(?<![\d.,])(\d\d)\+? ?CRI(?![ :=>≥]*\d\d\b)))");

    const QString fields = temperature + '\n' + rendering;
    takeFigure(table.temperature, 1500, 20'000,
               {lampFigures(temperature, kelvinField, groupedFigure), lampFigures(fields, codeField, kelvinOfCode),
                lampFigures(description, kelvinInText, plainFigure),
                lampFigures(description, codeInText, kelvinOfCode)});
    takeFigure(table.cri, 20, 100,
               {lampFigures(rendering, indexField, plainFigure),
                lampFigures(rendering.trimmed(), groupField, renderingOfGroup),
                lampFigures(fields, codeField, renderingOfCode),
                lampFigures(temperature + '\n' + description, indexInText, plainFigure),
                lampFigures(description, codeInText, renderingOfCode)});
}

} // namespace lampwright
