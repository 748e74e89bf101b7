#include "render/formats/lamp/file_table.h"

#include "render/formats/files.h"
#include "render/formats/links.h"
#include "render/formats/outside.h"
#include "render/formats/profiles/profile.h"
#include "render/scene/drawing.h"
#include "render/scene/limits.h"
#include "render/scene/model.h"
#include "render/scene/panorama.h"
#include "render/scene/photometry.h"
#include "render/scene/weather.h"

#include <numeric>

namespace lampwright {
namespace {

/// With symbolic links followed, so that ".." means what it does to every other program.
QDir realFolderOf(const QString& path)
{
    const QFileInfo file(path);
    const QDir folder = file.isSymLink()
                            ? QFileInfo(file.exists() ? file.canonicalFilePath() : file.symLinkTarget()).dir()
                            : file.absoluteDir();
    return folder.exists() ? QDir(folder.canonicalPath()) : folder;
}

QByteArray fromBase64(const Json* json, const Json& entry)
{
    if (json && json->type == Json::Type::Text)
        if (auto result = QByteArray::fromBase64Encoding(json->text, QByteArray::AbortOnBase64DecodingErrors))
            return *std::move(result);
    throw Error(QString("line %1: \"files\": \"%2\" must be base64 text").arg(entry.line).arg(entry.key));
}

void takeCarried(FileLink& link, const Json& entry)
{
    const bool isBundle = entry.type == Json::Type::Map;
    link.bytes = std::make_shared<const QByteArray>(fromBase64(isBundle ? entry.find("bytes") : &entry, entry));
    if (const Json* beside = entry.find("beside")) {
        SideFiles files;
        for (const Json& file : beside->items)
            files[file.key] = fromBase64(&file, file);
        link.sideFiles = std::make_shared<const SideFiles>(std::move(files));
    }
}

QByteArray carriedText(const FileLink& link)
{
    QByteArray bytes = '"' + link.bytes->toBase64() + '"';
    if (!link.sideFiles)
        return bytes;
    QByteArrayList beside;
    for (const auto& [name, file] : *link.sideFiles)
        beside << "\n      " + jsonString(name.toUtf8()) + ": \"" + file.toBase64() + '"';
    return "{\"bytes\": " + bytes + ", \"beside\": {" + beside.join(',') + "\n    }}";
}

bool carriesSame(const FileLink& a, const FileLink& b)
{
    const auto same = [](const auto& first, const auto& second) {
        return first == second || (first && second && *first == *second);
    };
    return same(a.bytes, b.bytes) && same(a.sideFiles, b.sideFiles);
}

template <typename T>
qint64 bytesIn(const std::vector<T>& values)
{
    return std::span(values).size_bytes();
}

qint64 decodedBytes(const FileLink& link)
{
    if (link.drawing)
        return std::transform_reduce(link.drawing->strokes.begin(), link.drawing->strokes.end(),
                                     bytesIn(link.drawing->strokes), std::plus(),
                                     [](const Drawing::Stroke& stroke) { return bytesIn(stroke.points); });
    if (link.panorama)
        return qint64{sizeof(vec3)} * link.panorama->size.x * link.panorama->size.y;
    if (link.weather)
        return bytesIn(link.weather->hours);
    if (!link.model)
        return link.image ? link.image->sizeInBytes() : bytesIn(link.photometry->candela);
    std::map<const void*, qint64> blocks; // Parts share meshes and images.
    for (const Part& part : link.model->parts) {
        const Mesh& mesh = *part.mesh;
        const Material& material = *part.material;
        blocks[&mesh] =
            2 * bytesIn(mesh.positions) + bytesIn(mesh.uvs) + bytesIn(mesh.colors) + bytesIn(mesh.triangles);
        for (const Texture* texture :
             {&material.colorTexture, &material.metallicRoughnessTexture, &material.normalTexture,
              &material.emissiveTexture, &material.transmissionTexture})
            if (*texture)
                blocks[texture->image.get()] = texture->image->sizeInBytes();
    }
    qint64 bytes = bytesIn(link.model->parts);
    for (const auto& [block, size] : blocks)
        bytes += size;
    return bytes;
}

} // namespace

LinkReader::LinkReader(const QString& projectPath, const Json* carried, const QStringList& outside,
                       const Progress& progress, QStringList& warnings)
    : m_folder(realFolderOf(projectPath)),
      m_linkFolder(QFileInfo(projectPath).absoluteDir().canonicalPath()),
      m_progress(progress),
      m_warnings(warnings)
{
    for (const QString& path : outside)
        m_outside.insert(QFileInfo(absolutePath(path)).canonicalFilePath());
    if (!carried)
        return;
    if (carried->type != Json::Type::Map)
        throw Error(QString("line %1: \"files\" must be an object").arg(carried->line));
    for (const Json& entry : carried->items)
        m_carried[entry.key] = &entry;
}

FileLink LinkReader::link(const QString& writtenPath, PropertyKind kind)
{
    if (writtenPath.isEmpty())
        return {};
    FileLink& link = m_links[{writtenPath, kind}];
    if (link.isSet())
        return link;
    const auto [file, variant] = kind == PropertyKind::Profile ? splitVariant(writtenPath) : ProfilePath{writtenPath};
    link.path = absolutePath(file);
    link.variant = variant;
    const auto entry = m_carried.find(m_carried.contains(writtenPath) ? writtenPath : file);
    if (entry != m_carried.end()) {
        takeCarried(link, *entry->second);
        m_used.insert(entry->first);
    }
    const bool isOnDisk = !link.bytes;
    try {
        const bool isModel = kind == PropertyKind::Model || kind == PropertyKind::FloorPlan;
        qint64& decoded = isModel ? m_modelBytes : m_lightBytes;
        within(link.path + " is not read, because of the project's other files", [&] {
            checkLimit(decoded, isModel ? limits::linkedModelBytes : limits::linkedLightBytes,
                       isModel ? "bytes of decoded models" : "bytes of decoded gobos and profiles");
        });
        link = withContent(link, kind, m_progress);
        decoded += decodedBytes(link);
    } catch (const Error& error) {
        m_warnings << QString("%1. The link \"%2\" is kept.").arg(error.message(), writtenPath);
    }
    // An outside model's own side files go with it.
    const bool isLinkOutside = isOnDisk && isOutside(link.path);
    QStringList outside = isLinkOutside ? QStringList(link.path) : QStringList();
    for (const QString& path : std::as_const(link.beside))
        if (isOutside(path) && (!isLinkOutside || link.outside.contains(path)))
            outside << path;
    link.outside = outside;
    return link;
}

QString LinkReader::absolutePath(QString writtenPath) const
{
    writtenPath.replace('\\', '/');
    // Release 0.1.1 wrote paths from the folder of a symbolic link that it saved through.
    const bool isFromLink =
        !m_folder.exists(writtenPath) && m_linkFolder.exists(writtenPath) && m_linkFolder.isAbsolute();
    return QDir::cleanPath((isFromLink ? m_linkFolder : m_folder).absoluteFilePath(writtenPath));
}

bool LinkReader::isOutside(const QString& path) const
{
    if (path.startsWith(":/"))
        return false;
    const QFileInfo file(path);
    if (!file.exists())
        return !path.startsWith(m_folder.path() + '/');
    // The root holds everything, and so vouches for nothing.
    return m_folder.isRoot() || !liesWithin(path, m_folder.path()) || m_outside.contains(file.canonicalFilePath());
}

QByteArray LinkReader::unused() const
{
    Json files{.type = Json::Type::Map};
    for (const auto& [path, entry] : m_carried)
        if (!m_used.contains(path))
            files.items.push_back(*entry);
    return files.items.empty() ? QByteArray() : files.written();
}

LinkWriter::LinkWriter(const QString& projectPath)
    : m_folder(QFileInfo(projectPath).isSymLink() ? realFolderOf(projectPath) : QFileInfo(projectPath).absoluteDir()),
      m_realFolder(realFolderOf(projectPath))
{
}

QString LinkWriter::relativePath(const QString& path) const
{
    if (path.startsWith(":/"))
        return path;
    const QString absolute = QFileInfo(path).absoluteFilePath();
    const QString direct = m_folder.relativeFilePath(absolute);
    return direct.startsWith("../") ? m_realFolder.relativeFilePath(absolute) : direct;
}

QString LinkWriter::pathOf(FileLink link)
{
    if (!isEmbedded(link))
        link.bytes.reset();
    for (const QString& path : std::as_const(link.outside))
        if (liesWithin(path, m_realFolder.path()) && !m_stillOutside.contains(relativePath(path)))
            m_stillOutside << relativePath(path);
    const QString wanted = relativePath(link.path);
    const QString suffix = '.' + QFileInfo(wanted).suffix();
    QString file = wanted;
    for (int number = 2;; ++number) {
        QString path = ProfilePath{file, link.variant}.written(); // Each variant carries its own part of the file.
        FileLink& known = m_links.try_emplace(path, link).first->second;
        if (link.bytes && !known.bytes)
            known = link;
        if (!link.bytes || carriesSame(known, link))
            return path;
        file = QString("%1 %2%3").arg(wanted.chopped(suffix.size()), QString::number(number), suffix);
    }
}

QByteArrayList LinkWriter::members(const QByteArray& unused) const
{
    QByteArrayList members;
    for (const auto& [path, link] : m_links)
        if (link.bytes)
            members << jsonString(path.toUtf8()) + ": " + carriedText(link);
    if (!unused.isEmpty())
        for (const Json& entry : parseJson(unused).items)
            if (!m_links.contains(entry.key))
                members << jsonString(entry.key.toUtf8()) + ": " + entry.written();
    return members;
}

} // namespace lampwright
