#include "app/application.h"
#include "app/command_line.h"

#include <span>

int main(int argc, char** argv)
{
    lampwright::setProgramName(argv[0]);
    QStringList arguments;
    for (const char* argument : std::span(argv, argc).subspan(1))
        arguments << QString::fromLocal8Bit(argument);
    return lampwright::runCommandLine(arguments);
}
