#include "app/command_line.h"

#include <span>

int main(int argc, char** argv)
{
    QStringList arguments;
    for (const char* argument : std::span(argv, argc).subspan(1))
        arguments << QString::fromLocal8Bit(argument);
    return lampwright::runCommandLine(arguments);
}
