#include "app/command.h"

#include "render/formats/files.h"
#include "render/scene/limits.h"

#include <QDir>
#include <QRegularExpression>

namespace lampwright {
namespace {

UsageError wrongOption(const QString& option, const QString& value, const QString& expected)
{
    return UsageError(QString("--%1 is \"%2\" but must be %3").arg(option, value, expected));
}

} // namespace

QString Arguments::text(const QString& option) const
{
    QString value = m_parser.value(option);
    if (value.isEmpty())
        throw UsageError(QString("--%1 is required").arg(option));
    return value;
}

double Arguments::number(const QString& option, double least, double most) const
{
    bool isNumber = false;
    const double value = text(option).toDouble(&isNumber);
    if (!isNumber || std::isnan(value) || value < least || value > most)
        throw wrongOption(option, text(option), QString("a number from %1 to %2").arg(least).arg(most));
    return value;
}

int Arguments::integer(const QString& option, int least, int most) const
{
    bool isInteger = false;
    const int value = text(option).toInt(&isInteger);
    if (!isInteger || value < least || value > most)
        throw wrongOption(option, text(option), QString("a whole number from %1 to %2").arg(least).arg(most));
    return value;
}

int Arguments::choice(const QString& option, const QStringList& choices) const
{
    const auto index = static_cast<int>(choices.indexOf(text(option).toLower()));
    if (index < 0)
        throw wrongOption(option, text(option), "one of " + choices.join(", "));
    return index;
}

ivec2 Arguments::pictureSize(const QString& option) const
{
    static const QRegularExpression form("^([1-9][0-9]{0,8})[xX×]([1-9][0-9]{0,8})$");
    const QRegularExpressionMatch match = form.match(text(option));
    if (!match.hasMatch())
        throw wrongOption(option, text(option), "a width and height in pixels, such as 1920x1080");
    const ivec2 size(match.captured(1).toInt(), match.captured(2).toInt());
    if (std::max(size.x, size.y) > limits::imageSide || qint64(size.x) * size.y > limits::picturePixels)
        throw wrongOption(option, text(option),
                          QString("within the limit of %1 pixels a side and %2 in all")
                              .arg(limits::imageSide)
                              .arg(limits::picturePixels));
    return size;
}

QString Arguments::outputPath(const QString& path, const QStringList& suffixes)
{
    if (!suffixes.contains(suffixOf(path)))
        throw UsageError(QString("the output's name, %1, must end in .%2").arg(path, suffixes.join(", .")));
    if (!QFileInfo(path).dir().exists()) // Better to know now than after the work.
        throw Error(path + " cannot be saved: there is no such folder");
    if (!QFileInfo(QFileInfo(path).path()).isWritable())
        throw Error(path + " cannot be saved: its folder is read-only");
    return path;
}

QString usageOf(const Command& command)
{
    const auto isOutput = [](const QCommandLineOption& option) { return option.names().contains("o"); };
    return (QStringList{command.name} + command.files).join(' ') +
           (std::ranges::any_of(command.options, isOutput) ? " -o OUT" : "");
}

} // namespace lampwright
