#include "render/formats/import.h"
#include "tests/fuzz/support.h"

#include <QFile>
#include <QTemporaryDir>

void lampwright::test::tryInput(const QByteArray& bytes)
{
    static const QTemporaryDir folder;
    QFile file(folder.filePath("input.gltf")); // The reader tells .glb from .gltf by the bytes.
    require(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.flush(), "the disk has room");
    requireSound(openScene(file.fileName()).scene);
}
