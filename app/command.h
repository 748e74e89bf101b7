#pragma once

#include "render/scene/error.h"
#include "render/scene/geometry.h"

#include <QCommandLineParser>

namespace lampwright {

/// Wrong usage, which ends the program with status 2. Any other Error ends it with status 1.
struct UsageError : Error {
    using Error::Error;
};

/// A subcommand's arguments. Whatever is missing or wrong throws UsageError.
class Arguments {
public:
    explicit Arguments(const QCommandLineParser& parser) : m_parser(parser) {}

    QString file(int index = 0) const { return m_parser.positionalArguments().at(index); }
    bool has(const QString& option) const { return m_parser.isSet(option); }

    /// These give the option's default where it has one, and otherwise require it.
    QString text(const QString& option) const;
    double number(const QString& option, double least, double most) const;
    int integer(const QString& option, int least, int most) const;
    /// The value's place among `choices`.
    int choice(const QString& option, const QStringList& choices) const;
    /// "1280x720", within the limits on pictures.
    ivec2 pictureSize(const QString& option) const;
    /// A path to write, which ends in one of `suffixes` and lies in a folder that exists.
    static QString outputPath(const QString& path, const QStringList& suffixes);

private:
    const QCommandLineParser& m_parser;
};

/// One row of the table in command_line.cpp.
struct Command {
    QString name;
    QStringList files; ///< What the positional arguments are called; all are required.
    QString summary;
    QList<QCommandLineOption> options;
    void (*run)(const Arguments&);
    /// Whether `run` calls startWithDisplay() or startWithoutDisplay() itself. If not, the latter has been called.
    bool startsApplication = false;
};

/// "render SCENE -o OUT"
QString usageOf(const Command& command);

Command benchCommand();
Command convertCommand();
Command daylightCommand();
Command fillCommand();
Command infoCommand();
Command measureCommand();
Command renderCommand();
Command reportCommand();
Command schemaCommand();
Command solveCommand();

} // namespace lampwright
