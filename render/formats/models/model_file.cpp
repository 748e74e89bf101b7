#include "render/formats/models/model_file.h"

#include "render/formats/files.h"
#include "render/formats/gltf/read.h"
#include "render/formats/ifc/read.h"
#include "render/formats/import.h"
#include "render/formats/models/other_formats.h"

namespace lampwright {

QStringList modelSuffixes()
{
    return {"glb", "gltf", "obj", "fbx", "stl", "ply", "dae", "3ds", "ifc", "ifczip"};
}

ModelFile readModelFile(ModelSource& source, ModelContent content, const Progress& progress)
{
    return within(source.path(), [&] {
        const QString suffix = suffixOf(source.path());
        if (!modelSuffixes().contains(suffix))
            throw Error("a model's name must end in ." + modelSuffixes().join(", ."));
        if (source.bytes().isEmpty())
            throw Error("the file is empty");
        if (suffix == "glb" || suffix == "gltf")
            return gltf::read(source.bytes(), source, content, progress);
        if (suffix == "ifc" || suffix == "ifczip")
            return ifc::read(source.bytes(), progress);
        const Translation translation = translateToGlb(source, progress);
        ModelFile file = gltf::read(translation.glb, source, content, progress);
        file.camera
            .reset(); // These formats often carry a camera that nobody has aimed, so the model is framed instead.
        file.notes << translation.notes;
        return file;
    });
}

} // namespace lampwright
