#include "render/formats/lamp/version_one.h"

#include "render/formats/files.h"
#include "render/formats/ifc/project.h"
#include "render/formats/models/model_source.h"

namespace lampwright {

// Release 0.1.1 took an IFC's feet or inches for metres.
void upgradeFromVersionOne(Scene& scene, QStringList& warnings)
{
    std::map<const Model*, double> units;
    for (Object& object : scene.objects) {
        if (!object.model.model || suffixOf(object.model.path) != "ifc")
            continue;
        const auto [known, isNew] = units.try_emplace(object.model.model.get());
        if (isNew)
            known->second = ifc::customaryUnitOf(ifc::StepFile(asUtf8(ModelSource(object.model).bytes()), {}));
        object.scale /= known->second;
        if (known->second != 1 && std::abs(object.scale.y - 1) > 0.01)
            warnings << QString(
                            "\"%1\" is not drawn in metres, and keeps the size that it had in this project. Set its "
                            "scale to 1 for its true size.")
                            .arg(object.name);
    }
}

} // namespace lampwright
