#include "render/formats/zip.h"
#include "tests/fuzz/support.h"

/// The input is a whole archive; or a product.xml and, after a form feed, its model's structure.xml, so that mutations
/// leave the container whole.
void lampwright::test::tryInput(const QByteArray& bytes)
{
    const QByteArrayList parts = bytes.split('\f');
    tryProfile(isZip(bytes) ? bytes
                            : zipOf({{"product.xml", parts.value(0)},
                                     {"geo/body.l3d/structure.xml", parts.value(1)},
                                     {"ldc/a.ies",
                                      "TILT=NONE\n1 1000 1 2 2 1 2 0.1 0.2 0\n1 1 10\n0 90\n0 180\n100 0 100 50\n"}}),
               "input.gldf");
}
