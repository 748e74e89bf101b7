#include "render/formats/gltf/builder.h"
#include "render/formats/import.h"
#include "tests/fuzz/support.h"

#include <QFile>
#include <QTemporaryDir>

/// JSON, a zero byte and binary data are made into a GLB, so that a change to either leaves the container whole.
void lampwright::test::tryInput(const QByteArray& bytes)
{
    const qsizetype split = bytes.startsWith("glTF") ? -1 : bytes.indexOf('\0');
    const QByteArray model = split < 0 ? bytes : gltf::glbOf(bytes.first(split), bytes.sliced(split + 1));

    static const QTemporaryDir folder;
    QFile file(folder.filePath("input.gltf")); // The reader tells .glb from .gltf by the bytes.
    require(file.open(QIODevice::WriteOnly) && file.write(model) == model.size() && file.flush(), "the disk has room");
    requireSound(openScene(file.fileName()).scene);
}
