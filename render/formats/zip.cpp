#include "render/formats/zip.h"

#include "render/formats/files.h"

#include <QDateTime>
#include <QLocale>
#include <QRegularExpression>
#include <QScopeGuard>

#include <zip.h>

#include <ranges>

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

Zip::Zip(QByteArray bytes, qint64 allowance) : m_allowance(allowance)
{
    add(std::move(bytes), {});
}

void Zip::expand(const QString& name)
{
    QByteArray bytes = read(name, m_allowance);
    within(name, [&] { add(std::move(bytes), name + '/'); });
    m_entries.erase(name);
    m_names.removeOne(name);
}

void Zip::add(QByteArray bytes, const QString& folder)
{
    zip* archive = openedZip(bytes);
    m_archives.push_back({std::move(bytes), {archive, zip_discard}});
    const qint64 count = zip_get_num_entries(archive, 0);
    checkLimit(m_names.size() + count, limits::zipEntries, "zipped files");
    for (qint64 index = 0; index < count; ++index) {
        zip_stat_t stated;
        if (zip_stat_index(archive, index, ZIP_FL_ENC_GUESS, &stated) != 0)
            throw Error("the zip archive is damaged");
        const QString stored = QString::fromUtf8(stated.name);
        const QString name = plainZipPath(stored);
        const bool isFolder = stored.endsWith('/') || stored.endsWith('\\');
        const Entry entry{archive, index, static_cast<qint64>(std::min<quint64>(stated.size, quint64(1) << 46)),
                          stated.encryption_method != ZIP_EM_NONE};
        if (!isFolder && !isZipLitter(name) && m_entries.try_emplace(folder + name, entry).second)
            m_names << folder + name;
    }
}

QString Zip::find(const QString& path) const
{
    QString wanted = plainZipPath(path);
    if (m_entries.contains(wanted))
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
        if (!m_entries.contains(name))
            throw Error("the archive holds no such file");
        const auto [archive, index, size, isLocked] = m_entries.at(name);
        if (isLocked)
            throw Error("it is locked with a password, so unpack it first");
        checkLimit(size, limit, "bytes");
        checkLimit(m_unpacked + size, m_allowance, "bytes with the files before it");
        m_unpacked += size;

        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive, index, 0), zip_fclose);
        if (!file)
            throw Error(QString("it cannot be unpacked (%1), so unpack it first").arg(zip_strerror(archive)));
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
