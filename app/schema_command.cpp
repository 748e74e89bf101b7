#include "app/command.h"
#include "app/console.h"
#include "render/formats/lamp/schema.h"

namespace lampwright {

Command schemaCommand()
{
    return {"schema", {}, "Prints the JSON Schema of the project file.", {}, [](const Arguments&) {
                printResult(QString::fromUtf8(projectSchema()));
            }};
}

} // namespace lampwright
