#include "render/formats/models/model_file.h"

namespace lampwright {

ModelFile readModelFile(ModelSource& source, const Progress& /*progress*/)
{
    throw Error(source.path() + ": this kind of model cannot be read");
}

} // namespace lampwright
