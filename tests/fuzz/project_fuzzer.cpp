#include "render/formats/project.h"
#include "tests/fuzz/support.h"

void lampwright::test::tryInput(const QByteArray& bytes)
{
    requireSound(parseProject(bytes, nowhere("input.lamp")).scene);
}
