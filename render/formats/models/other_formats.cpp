#include "render/formats/models/other_formats.h"

#include "render/formats/files.h"
#include "render/formats/models/child_process.h"
#include "render/formats/models/completeness.h"
#include "render/scene/limits.h"

#include <QCoreApplication>

namespace lampwright {
namespace {

MaterialLibrary materialLibraries(ModelSource& source, const QByteArray& obj)
{
    constexpr QByteArrayView keyword("mtllib");
    QStringList names;
    for (qsizetype at = obj.indexOf(keyword); at >= 0 && names.size() < 100; at = obj.indexOf(keyword, at + 1))
        if (at == 0 || obj[at - 1] == '\n' || obj[at - 1] == '\r')
            names << QString::fromUtf8(
                         asUtf8(obj.mid(at + keyword.size(), 1000).replace('\r', '\n').split('\n').first()))
                         .trimmed()
                         .remove('"');
    names.removeDuplicates();
    MaterialLibrary library;
    for (const QString& name : names) {
        try {
            library.text += asUtf8(source.dataFile(name)) + '\n';
        } catch (const MissingSideFile&) {
            library.loss = {QString("The material library \"%1\" is missing").arg(name), {}, true};
        } catch (const Error&) {
            library.loss = {
                QString("The material library \"%1\" cannot be read, or lies outside the model's folder").arg(name)};
        }
    }
    return library;
}

} // namespace

std::optional<UpAxis> customaryUpAxis(const QString& suffix, const QByteArray& bytes)
{
    if (suffix == "stl" || (suffix == "ply" && bytes.left(200).contains("Blender")))
        return UpAxis::Z;
    return suffix == "obj" || suffix == "ply" ? std::optional(UpAxis::Y) : std::nullopt;
}

Translation translateToGlb(ModelSource& source, const Progress& progress)
{
    const QString suffix = suffixOf(source.path());
    checkComplete(source.bytes(), suffix);
    const QByteArray bytes = suffix == "obj" ? asUtf8(source.bytes()) : source.bytes();
    const MaterialLibrary library = suffix == "obj" ? materialLibraries(source, bytes) : MaterialLibrary();

    // Damaged files can make Assimp crash, hang or exhaust memory, so it has a program of its own.
    const qint64 size = source.bytes().size();
    return Translation::unpacked(runChild(
        QCoreApplication::applicationDirPath() + "/lampwright-translator",
        {suffix.toUtf8(), bytes, library.text, library.loss.what.toUtf8(), library.loss.isMissingFile ? "missing" : ""},
        {.seconds = 5 + 5 * size / limits::megabyte, .bytes = 512 * limits::megabyte + 200 * size}, progress));
}

} // namespace lampwright
