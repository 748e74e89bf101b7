#include "app/command_line.h"

#include "app/application.h"
#include "app/command.h"
#include "app/console.h"
#include "app/manual.h"
#include "ui/editor.h"

#include <QFileInfo>

namespace lampwright {
namespace {

enum ExitStatus { Done, Failed, WrongUsage };

std::vector<Command> commandTable()
{
    return {
        renderCommand(), measureCommand(), daylightCommand(), fillCommand(),   solveCommand(),
        reportCommand(), infoCommand(),    convertCommand(),  schemaCommand(), benchCommand(),
    };
}

QString overview()
{
    QString text = "Lampwright: a lighting editor with numbers you can trust.\n\n"
                   "Usage: lampwright [FILE]           opens the editor on a project or model\n"
                   "       lampwright COMMAND ...      works without the window\n"
                   "       lampwright COMMAND --help   lists a command's options\n"
                   "       lampwright --version\n\nCommands:\n";
    for (const Command& command : commandTable())
        text += "  " + usageOf(command).leftJustified(22) + command.summary + '\n';
    return text + "\nExit status: 0 done, 1 bad input or failure, 2 wrong usage.\n";
}

void parse(QCommandLineParser& parser, const QStringList& arguments)
{
    parser.addOption({{"h", "help"}, "Shows this help."});
    if (!parser.parse(arguments))
        throw UsageError(parser.errorText().chopped(1));
}

void runCommand(const Command& command, const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.addOptions(command.options);
    parse(parser, arguments);
    if (parser.isSet("help")) {
        printResult(QString("Usage: lampwright %1 [options]\n%2\n%3")
                        .arg(usageOf(command), command.summary, parser.helpText().section('\n', 1)));
        return;
    }
    if (parser.positionalArguments().size() != command.files.size())
        throw UsageError("the usage is: lampwright " + usageOf(command));
    const auto application = command.startsApplication ? nullptr : startWithoutDisplay();
    command.run(Arguments(parser));
}

int runWithoutCommand(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.addOption({{"v", "version"}, ""});
    parser.addOption({"man", ""});
    parse(parser, QStringList{"lampwright"} + arguments);
    const QStringList files = parser.positionalArguments();
    const QString path = files.value(0);
    if (parser.isSet("help") || arguments == QStringList{"help"}) {
        printResult(overview());
        return Done;
    }
    if (parser.isSet("version")) {
        printResult("lampwright " LAMPWRIGHT_VERSION "\n");
        return Done;
    }
    if (parser.isSet("man")) {
        printResult(manualPage(commandTable()));
        return Done;
    }
    const QFileInfo file(path);
    if (!files.isEmpty() && !file.exists() && file.suffix().isEmpty())
        throw UsageError(QString("\"%1\" is neither a command nor a file").arg(path));
    if (files.size() > 1)
        throw UsageError("the editor opens one file");
    if (!files.isEmpty() && !file.exists())
        throw Error(path + ": there is no such file");
    const auto application = startWithDisplay();
    return runEditor(path);
}

} // namespace

int runCommandLine(const QStringList& arguments)
{
    const std::vector<Command> commands = commandTable();
    const auto command = std::ranges::find(commands, arguments.value(0), &Command::name);
    try {
        if (command == commands.end())
            return runWithoutCommand(arguments);
        runCommand(*command, arguments);
        return Done;
    } catch (const UsageError& error) {
        printError(QString("%1. See \"lampwright %2--help\".")
                       .arg(error.message(), command == commands.end() ? "" : command->name + ' '));
        return WrongUsage;
    } catch (const std::exception& error) {
        printError(messageOf(error));
    }
    return Failed;
}

} // namespace lampwright
