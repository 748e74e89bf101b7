#include "render/formats/models/child_process.h"
#include "render/translator/translate.h"

// The program that translateToGlb() starts.
int main()
{
    return lampwright::serveAsChild([](const QByteArrayList& inputs) {
        const lampwright::Gap loss{QString::fromUtf8(inputs.value(3)), {}, !inputs.value(4).isEmpty()};
        return lampwright::translate(QString::fromUtf8(inputs.value(0)), inputs.value(1), {inputs.value(2), loss})
            .packed();
    });
}
