#include "render/formats/unread_formats.h"

#include "render/formats/files.h"
#include "render/formats/import.h"
#include "render/formats/plans.h"
#include "render/formats/profiles/profile.h"

#include <QFile>
#include <QFileInfo>

namespace lampwright {
namespace {

const std::vector<std::pair<QString, QStringList>>& knownFormats()
{
    static const std::vector<std::pair<QString, QStringList>> formats{{"USD", {"usd", "usda", "usdc", "usdz"}},
                                                                      {"SketchUp", {"skp", "skb"}},
                                                                      {"Revit", {"rvt", "rfa"}},
                                                                      {"Blender", {"blend"}},
                                                                      {"AutoCAD", {"dwg"}},
                                                                      {"Archicad", {"pln", "pla", "gsm"}},
                                                                      {"Rhino", {"3dm"}},
                                                                      {"3ds Max", {"max"}},
                                                                      {"Maya", {"ma", "mb"}},
                                                                      {"Cinema 4D", {"c4d"}},
                                                                      {"Vectorworks", {"vwx"}},
                                                                      {"Navisworks", {"nwd", "nwc"}},
                                                                      {"MicroStation", {"dgn"}},
                                                                      {"STEP", {"step", "stp"}},
                                                                      {"IGES", {"iges", "igs"}},
                                                                      {"3MF", {"3mf"}},
                                                                      {"Alembic", {"abc"}},
                                                                      {"VRML", {"wrl"}},
                                                                      {"X3D", {"x3d"}},
                                                                      {"Google Earth", {"kmz"}},
                                                                      {"DIALux", {"evo", "dlx"}},
                                                                      {"Relux", {"rdf"}},
                                                                      {"Sweet Home 3D", {"sh3d"}},
                                                                      {"Point cloud", {"e57", "las", "laz"}}};
    return formats;
}

QString formatName(const QString& suffix)
{
    for (const auto& [name, suffixes] : knownFormats())
        if (suffixes.contains(suffix))
            return QString("%1 (.%2)").arg(name, suffix);
    return '.' + suffix;
}

} // namespace

QStringList unreadSuffixes()
{
    QStringList all;
    for (const auto& [name, suffixes] : knownFormats())
        all << suffixes;
    return all;
}

Error unreadFormat(const QString& path)
{
    const QString suffix = suffixOf(path);
    const QString cause =
        suffix.isEmpty()   ? "its name has no suffix to tell its format"
        : suffix == "lamp" ? "it is a project, and not a model"
        : suffix == "dxf"  ? "it is a floor plan, which \"lampwright convert\" or the editor makes a project of"
        : profileSuffixes().contains(suffix)
            ? QString("a .%1 file is read as a luminaire's photometry, and not as a project or model").arg(suffix)
            : formatName(suffix) + " is a format that Lampwright does not read";
    return Error(
        QString("%1: %2. It reads projects (.lamp), models (.%3), photometry (.%4) and plans (.%5)")
            .arg(path, cause, modelSuffixes().join(", ."), profileSuffixes().join(", ."), planSuffixes().join(", .")));
}

void requireProjectFormat(const QString& path)
{
    QFile file(path);
    if (QStringList{"lamp", "json", ""}.contains(suffixOf(path)) || !QFileInfo(path).isFile() ||
        !file.open(QIODevice::ReadOnly))
        return;
    if (!asUtf8(file.read(1000)).trimmed().startsWith('{'))
        throw unreadFormat(path);
}

} // namespace lampwright
