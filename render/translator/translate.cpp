#include "render/translator/translate.h"

#include "render/formats/models/other_formats.h"
#include "render/translator/readers.h"

namespace lampwright {

Translation translate(const QString& suffix, const QByteArray& bytes, const MaterialLibrary& library)
{
    GlbWriter writer;
    const bool isZUp = customaryUpAxis(suffix, bytes) == UpAxis::Z;
    const dmat4 upright = isZUp ? fromZUp : dmat4(1);
    if (isZUp)
        writer.note(
            "The file states no unit or up axis; it is taken as metres with Z up. The object's rotation turns it.");
    if (suffix == "fbx")
        readFbx(bytes, writer);
    else if (suffix == "dae")
        readCollada(bytes, writer);
    else if (suffix == "3ds")
        read3ds(bytes, writer);
    else if (suffix == "obj")
        readObj(bytes, library, upright, writer);
    else if (suffix == "ply")
        readPly(bytes, upright, writer);
    else
        readStl(bytes, upright, writer);
    return writer.finish();
}

} // namespace lampwright
