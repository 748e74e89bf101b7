#include "app/manual.h"

#include "render/formats/files.h"
#include "render/scene/limits.h"

namespace lampwright {
namespace {

QString roffText(const QString& text)
{
    QString escaped = "\\&"; // So that a leading dot is not taken for a request.
    for (const QChar character : text) {
        if (character == '-')
            escaped += "\\-";
        else if (character == '\\' || character.unicode() > 127)
            escaped += QString::asprintf("\\[u%04X]", character.unicode());
        else
            escaped += character;
    }
    return escaped;
}

QString roffOption(const QCommandLineOption& option)
{
    QStringList names;
    for (const QString& name : option.names())
        names << "\\fB" + roffText((name.size() > 1 ? "--" : "-") + name) + "\\fR";
    const QString value = option.valueName().isEmpty() ? "" : " \\fI" + roffText(option.valueName()) + "\\fR";
    return ".TP\n" + names.join(", ") + value + '\n' + roffText(option.description()) + '\n';
}

} // namespace

QString manualPage(const std::vector<Command>& commands)
{
    QString sections;
    for (const Command& command : commands) {
        sections += ".SS " + roffText(usageOf(command)) + '\n' + roffText(command.summary) + '\n';
        for (const QCommandLineOption& option : command.options)
            sections += roffOption(option);
    }
    return QString::fromUtf8(readFile(":/desktop/lampwright.1.in", limits::megabyte))
        .replace("@VERSION@", LAMPWRIGHT_VERSION)
        .replace("@COMMANDS@\n", sections);
}

} // namespace lampwright
