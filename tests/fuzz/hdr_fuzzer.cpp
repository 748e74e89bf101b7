#include "tests/fuzz/support.h"
#include "tests/support/sky_promises.h"

void lampwright::test::tryInput(const QByteArray& bytes)
{
    const char* broken = brokenPromiseOfSkyImage(bytes);
    require(!broken, broken);
}
