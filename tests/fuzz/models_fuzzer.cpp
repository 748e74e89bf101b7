#include "render/formats/gltf/read.h"
#include "render/translator/readers.h"
#include "tests/fuzz/support.h"

/// Every reader of the translator but Assimp, chosen by how the input begins. An OBJ is its own material library.
void lampwright::test::tryInput(const QByteArray& bytes)
{
    GlbWriter writer;
    if (bytes.startsWith("Kaydara") || bytes.startsWith(';'))
        readFbx(bytes, writer);
    else if (bytes.startsWith("ply"))
        readPly(bytes, dmat4(1), writer);
    else if (bytes.startsWith('#'))
        readObj(bytes, {bytes}, dmat4(1), writer);
    else if (bytes.startsWith("MM"))
        read3dsChunks(bytes, writer);
    else if (bytes.startsWith('<'))
        colladaForAssimp(bytes, writer);
    else
        readStl(bytes, dmat4(1), writer);

    const auto glb = std::make_shared<const QByteArray>(writer.finish().glb);
    ModelSource source({nowhere("model.glb"), glb});
    const ModelFile file = gltf::read(*glb, source, ModelContent::Everything, {});
    for (const Part& part : file.model->parts)
        requireSound(*part.mesh);
}
