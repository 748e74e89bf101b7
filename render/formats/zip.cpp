#include "render/formats/zip.h"

#include "render/formats/files.h"

#include <QDateTime>
#include <QLocale>
#include <QRegularExpression>
#include <QScopeGuard>

#include <zip.h>

namespace lampwright {
namespace {

zip* openedZip(const QByteArray& bytes)
{
    if (!isZip(bytes))
        throw Error("it is not a zip archive");
    zip_source_t* source = zip_source_buffer_create(bytes.constData(), bytes.size(), 0, nullptr);
    zip* archive = source ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
    if (!archive) {
        zip_source_free(source);
        throw Error("the zip archive is damaged or cut short");
    }
    return archive;
}

QString plainZipPath(QString path)
{
    QStringList steps = path.replace('\\', '/').normalized(QString::NormalizationForm_C).split('/', Qt::SkipEmptyParts);
    steps.removeAll(".");
    return steps.join('/');
}

bool isZipLitter(const QString& path)
{
    static const QRegularExpression litter(R"((^|/)(\.[^.]|__MACOSX/|Thumbs\.db$|desktop\.ini$))",
                                           QRegularExpression::CaseInsensitiveOption);
    return path.isEmpty() || path.contains(litter);
}

/// Old archives do not state their code page, and only ASCII is the same in all of them.
QString asciiOutline(QString path)
{
    static const QRegularExpression others(R"([^\x20-\x7e]+)");
    return path.replace(others, "?").toLower();
}

} // namespace

Zip::Zip(QByteArray bytes) : m_bytes(std::move(bytes)), m_archive(openedZip(m_bytes), zip_discard)
{
    const qint64 count = zip_get_num_entries(m_archive.get(), 0);
    checkLimit(count, limits::zipEntries, "zipped files");
    for (qint64 index = 0; index < count; ++index) {
        const QString stored = QString::fromUtf8(zip_get_name(m_archive.get(), index, ZIP_FL_ENC_GUESS));
        const QString name = plainZipPath(stored);
        const bool isFolder = stored.endsWith('/') || stored.endsWith('\\');
        if (!isFolder && !isZipLitter(name) && m_indices.try_emplace(name, index).second)
            m_names << name;
    }
}

QString Zip::find(const QString& path) const
{
    QString wanted = plainZipPath(path);
    if (m_indices.contains(wanted))
        return wanted;
    QStringList found;
    std::ranges::copy_if(m_names, std::back_inserter(found),
                         [&](const QString& name) { return name.compare(wanted, Qt::CaseInsensitive) == 0; });
    if (const QString outline = asciiOutline(wanted); found.isEmpty() && outline.contains('?'))
        std::ranges::copy_if(m_names, std::back_inserter(found),
                             [&](const QString& name) { return asciiOutline(name) == outline; });
    return found.size() == 1 ? found.first() : QString();
}

QByteArray Zip::read(const QString& name, qint64 limit, const Progress& progress)
{
    return within(name, [&] {
        const auto entry = m_indices.find(name);
        zip_stat_t stated;
        if (entry == m_indices.end() || zip_stat_index(m_archive.get(), entry->second, 0, &stated) != 0)
            throw Error("the archive holds no such file");
        if (stated.encryption_method != ZIP_EM_NONE)
            throw Error("it is locked with a password, so unpack it first");
        const auto size = static_cast<qint64>(std::min<quint64>(stated.size, quint64(1) << 62));
        checkLimit(size, limit, "bytes");
        checkLimit(m_unpacked + size, limits::unzippedBytes, "bytes with the files before it");
        m_unpacked += size;

        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(m_archive.get(), entry->second, 0),
                                                                     zip_fclose);
        if (!file)
            throw Error(QString("it cannot be unpacked (%1), so unpack it first").arg(zip_strerror(m_archive.get())));
        // The stated size is not trusted with memory, and libzip checks the sum only on reading past the end.
        QByteArray bytes;
        QByteArray block(std::min<qint64>(size + 1, 1 << 20), Qt::Uninitialized);
        for (qint64 count = 0; (count = zip_fread(file.get(), block.data(), block.size())) != 0;) {
            if (count < 0 || bytes.size() + count > size)
                throw Error("it is damaged");
            bytes.append(block.constData(), count);
            progress.report(static_cast<double>(bytes.size()) / static_cast<double>(size));
        }
        return bytes;
    });
}

QString Zip::summary() const
{
    std::map<QString, qsizetype> counts;
    for (const QString& name : m_names)
        ++counts[suffixOf(name).left(12)];
    std::vector<std::pair<QString, qsizetype>> kinds(counts.begin(), counts.end());
    std::ranges::stable_sort(kinds, std::greater(), &std::pair<QString, qsizetype>::second);
    constexpr size_t mostKinds = 6;
    QStringList parts;
    for (const auto& [suffix, count] : kinds | std::views::take(mostKinds))
        parts << QString("%1 %2%3").arg(QString::number(count), suffix.isEmpty() ? "" : '.' + suffix + ' ',
                                        count == 1 ? "file" : "files");
    if (kinds.size() > mostKinds)
        parts << "others";
    return parts.isEmpty() ? "nothing" : QLocale(QLocale::English, QLocale::UnitedKingdom).createSeparatedList(parts);
}

bool isZip(const QByteArray& bytes)
{
    return bytes.startsWith("PK\3\4") || bytes.startsWith("PK\5\6") || bytes.startsWith("PK\7\10");
}

QByteArray zipOf(const std::map<QString, QByteArray>& files)
{
    const auto require = [](bool isDone) {
        if (!isDone)
            throw Error("a zip archive could not be made");
    };
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> store(zip_source_buffer_create(nullptr, 0, 0, nullptr),
                                                                       zip_source_free);
    zip* archive = store ? zip_open_from_source(store.get(), ZIP_TRUNCATE, nullptr) : nullptr;
    require(archive != nullptr);
    zip_source_keep(store.get());
    auto discard = qScopeGuard([&] { zip_discard(archive); });
    const auto date = static_cast<time_t>(QDateTime({2000, 1, 1}, {12, 0}).toSecsSinceEpoch()); // Zips hold local time.
    for (const auto& [name, bytes] : files) {
        zip_source_t* source = zip_source_buffer(archive, bytes.constData(), bytes.size(), 0);
        const qint64 index = source ? zip_file_add(archive, name.toUtf8().constData(), source, ZIP_FL_ENC_UTF_8) : -1;
        if (index < 0)
            zip_source_free(source);
        require(index >= 0 && zip_file_set_mtime(archive, index, date, 0) == 0);
    }
    require(zip_close(archive) == 0);
    discard.dismiss();

    zip_stat_t stated;
    require(zip_source_stat(store.get(), &stated) == 0 && zip_source_open(store.get()) == 0);
    QByteArray bytes(static_cast<qsizetype>(stated.size), Qt::Uninitialized);
    require(zip_source_read(store.get(), bytes.data(), bytes.size()) == bytes.size());
    return bytes;
}

} // namespace lampwright
