#include "ui/widgets/file_types.h"

#include "render/formats/import.h"
#include "render/formats/links.h"
#include "render/formats/plans.h"
#include "render/formats/profiles/profile.h"

#include <QImageReader>

namespace lampwright {

FileType modelFileType()
{
    return {"Models", modelSuffixes()};
}

FileType profileFileType()
{
    return {"IES, EULUMDAT and GLDF files", profileSuffixes()};
}

FileType planFileType()
{
    return {"Floor plans", planSuffixes()};
}

FileType skyImageFileType()
{
    return {"HDR surroundings", {"hdr", "exr"}};
}

FileType weatherFileType()
{
    return {"Weather files", {"epw"}};
}

FileType imageFileType()
{
    FileType images{"Images"};
    for (const QByteArray& format : QImageReader::supportedImageFormats())
        images.suffixes << QString::fromLatin1(format);
    return images;
}

} // namespace lampwright
