#include "tests/fuzz/support.h"

void lampwright::test::tryInput(const QByteArray& bytes)
{
    tryProfile(bytes, "input.ldt");
}
