#include "render/formats/skies/panorama_file.h"

#include "render/formats/files.h"
#include "render/formats/skies/rgbe.h"

namespace lampwright {

QStringList panoramaSuffixes()
{
    return {"exr", "hdr"};
}

void writePanorama(const QString& path, const Picture& picture)
{
    if (suffixOf(path) == "hdr")
        writeFile(path, encodeRgbe(picture));
    else
        writePicture(path, picture, {});
}

} // namespace lampwright
