#include "render/formats/models/other_formats.h"

#include "render/formats/files.h"
#include "render/formats/models/child_process.h"
#include "render/scene/limits.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QRegularExpression>

namespace lampwright {
namespace {

/// The rest of each "mtllib" line.
QStringList libraryLines(const QByteArray& obj)
{
    constexpr QByteArrayView keyword("mtllib");
    constexpr int most = 100;
    QStringList lines;
    for (qsizetype at = obj.indexOf(keyword); at >= 0 && lines.size() < most; at = obj.indexOf(keyword, at + 1)) {
        qsizetype start = at;
        while (start > 0 && (obj[start - 1] == ' ' || obj[start - 1] == '\t'))
            --start;
        const QString line =
            QString::fromUtf8(obj.mid(at + keyword.size(), 1000).replace('\r', '\n').split('\n').first())
                .trimmed()
                .remove('"');
        if ((start == 0 || obj[start - 1] == '\n' || obj[start - 1] == '\r') && !line.isEmpty() &&
            !lines.contains(line))
            lines << line;
    }
    return lines;
}

/// Files keep their authors' paths, and get renamed along with their libraries.
void addLibrary(ModelSource& source, const QString& name, MaterialLibrary& library)
{
    const QString bare = QFileInfo(QString(name).replace('\\', '/')).fileName();
    Gap loss{QString("The material library \"%1\" is missing").arg(name), {}, true};
    for (const QString& candidate : QStringList{name, bare, QFileInfo(source.path()).completeBaseName() + ".mtl"}) {
        try {
            library.text += asUtf8(source.dataFile(candidate)) + '\n';
            if (candidate != name && candidate != bare) // It is blamed for whatever this one does not define.
                library.loss = loss;
            return;
        } catch (const MissingSideFile&) {
            continue;
        } catch (const Error&) {
            loss = {
                QString("The material library \"%1\" cannot be read, or lies outside the model's folder").arg(name)};
        }
    }
    library.loss = loss;
}

MaterialLibrary materialLibraries(ModelSource& source, const QByteArray& obj)
{
    static const QRegularExpression betweenNames(R"((?<=\.mtl)\s+)", QRegularExpression::CaseInsensitiveOption);
    MaterialLibrary library;
    for (const QString& line : libraryLines(obj))
        for (const QString& name : line.split(betweenNames))
            if (!name.startsWith('#'))
                addLibrary(source, name, library);
    return library;
}

} // namespace

std::optional<UpAxis> customaryUpAxis(const QString& suffix, const QByteArray& bytes)
{
    if (suffix == "stl" || (suffix == "ply" && bytes.left(200).contains("Blender")))
        return UpAxis::Z;
    return suffix == "obj" || suffix == "ply" ? std::optional(UpAxis::Y) : std::nullopt;
}

const ModelUnit* unitInHeader(const QString& suffix, const QByteArray& bytes)
{
    if (suffix.startsWith("ifc")) // Its reader has made metres of it, and a building can be very large.
        return modelUnits.data();
    if (!customaryUpAxis(suffix, bytes))
        return nullptr;
    // As in "# File units = inches", "comment Units: mm", "UNITS=MM" and Maya's "uses centimeters as units".
    static const QString name = R"((millimet|centimet|met(?=er|re)|inch|f[eo]{2}t|(?:mm|cm|m|in|ft)\b(?! \w)))";
    static const QRegularExpression form(
        QString(R"(\bunits?\b(?: are| is| in)?[ \t:="(]+%1|\buses %1\w* as units)").arg(name),
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression statement(R"(^[ \t]*[a-z].*)", QRegularExpression::MultilineOption);
    QString header = QString::fromUtf8(asUtf8(bytes.left(suffix == "stl" ? 80 : 2000)));
    if (suffix == "obj")
        header.remove(statement);
    const QRegularExpressionMatch match = form.match(header);
    const QString word = match.captured(match.lastCapturedIndex()).toLower().replace("foot", "feet");
    for (const ModelUnit& unit : modelUnits)
        if (match.hasMatch() && (word == unit.symbol || QString(unit.name).startsWith(word, Qt::CaseInsensitive)))
            return &unit;
    return nullptr;
}

Translation translateToGlb(ModelSource& source, const Progress& progress)
{
    const QString suffix = suffixOf(source.path());
    const QByteArray bytes = suffix == "obj" ? asUtf8(source.bytes()) : source.bytes();
    const MaterialLibrary library = suffix == "obj" ? materialLibraries(source, bytes) : MaterialLibrary();

    // Damaged files can make a reader crash, hang or exhaust memory, so these have a program of their own.
    const qint64 size = source.bytes().size();
    return Translation::unpacked(runChild(
        QCoreApplication::applicationDirPath() + "/lampwright-translator",
        {suffix.toUtf8(), bytes, library.text, library.loss.what.toUtf8(), library.loss.isMissingFile ? "missing" : ""},
        {.seconds = 5 + 5 * size / limits::megabyte, .bytes = 512 * limits::megabyte + 200 * size}, progress));
}

} // namespace lampwright
