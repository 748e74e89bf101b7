#include "render/formats/profiles/profile_archive.h"

#include "render/formats/files.h"
#include "render/formats/profiles/gldf.h"
#include "render/formats/profiles/l3d.h"
#include "render/formats/profiles/profile_limits.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

#include <set>

namespace lampwright {
namespace {

/// In a slimmed archive, the variants of the whole one.
constexpr const char* variantListName = "lampwright-variants.json";

QString folderInZip(const QString& path)
{
    return path.left(path.lastIndexOf('/') + 1);
}

bool isProductXml(const QString& path)
{
    return path.section('/', -1).compare("product.xml", Qt::CaseInsensitive) == 0;
}

QString choicesText(const QStringList& variants)
{
    constexpr qsizetype mostShown = 12;
    const QString shown = '"' + variants.mid(0, mostShown).join("\", \"") + '"';
    return variants.size() > mostShown ? shown + QString(" and %1 more").arg(variants.size() - mostShown) : shown;
}

} // namespace

ProfileArchive::ProfileArchive(const QByteArray& bytes)
    : m_zip(std::make_unique<Zip>(bytes, limits::profileUnzippedBytes))
{
    const QString holdings = m_zip->summary();
    std::map<QString, QString> problems;
    if (m_zip->find("product.xml").isEmpty()) {
        for (const QString& path : QStringList(m_zip->names())) {
            try {
                if (isProfileArchive(path))
                    m_zip->expand(path);
            } catch (const Error& error) {
                problems[path] = error.message();
            }
        }
    }

    QStringList paths = m_zip->names();
    paths.sort(Qt::CaseInsensitive);
    qint64 elements = 0;
    std::set<QString> productFolders;
    for (const QString& path : paths) {
        try {
            if (isProductXml(path)) {
                productFolders.insert(folderInZip(path));
                addProduct(path, elements);
            }
        } catch (const Error& error) {
            problems[path] = error.message();
        }
    }
    // A product's photometry is never offered by itself, as it would lack the product's figures.
    const auto isOfProduct = [&](QString path) {
        while (!path.isEmpty())
            if (path = folderInZip(path.chopped(1)); productFolders.contains(path))
                return true;
        return false;
    };
    for (const QString& path : paths)
        if (const QString suffix = suffixOf(path); (suffix == "ies" || suffix == "ldt") && !isOfProduct(path))
            add(path, {path});
    for (const auto& [path, problem] : problems)
        add(path, {.problem = problem});
    if (m_entries.empty())
        throw Error("it holds no IES, EULUMDAT or GLDF photometry, but " + holdings);

    if (const QString list = m_zip->find(variantListName); !list.isEmpty()) {
        const QStringList listed =
            QJsonDocument::fromJson(m_zip->read(list, limits::profileBytes)).toVariant().toStringList();
        checkLimit(listed.size(), limits::profileVariants, "variants");
        if (!listed.isEmpty())
            m_variants = listed;
    }
}

ProfileArchive::~ProfileArchive() = default;

void ProfileArchive::add(const QString& name, const Entry& entry)
{
    checkLimit(m_variants.size() + 1, limits::profileVariants, "variants");
    if (m_entries.try_emplace(name, entry).second)
        m_variants << name;
}

void ProfileArchive::addProduct(const QString& path, qint64& elements)
{
    const auto product = std::make_shared<Gldf>(*m_zip, path, elements);
    QHash<QString, int> counts;
    for (qsizetype i = 0; i < product->names().size(); ++i) {
        const QString wanted = folderInZip(path) + product->names()[i];
        QString name = wanted;
        while (m_entries.contains(name))
            name = QString("%1 (%2)").arg(wanted, QString::number(++counts[wanted] + 1));
        add(name, {path, product, i});
    }
}

QString ProfileArchive::variantNamed(const QString& name) const
{
    if (name.isEmpty() || m_entries.contains(name) || m_variants.contains(name))
        return name.isEmpty() ? m_variants.first() : name;
    QStringList meant;
    for (const QString& variant : m_variants)
        if (('/' + variant).endsWith('/' + name.trimmed(), Qt::CaseInsensitive))
            meant << variant;
    if (meant.size() != 1)
        throw Error(QString("it has no variant \"%1\"; choose from %2")
                        .arg(name, choicesText(meant.isEmpty() ? m_variants : meant)));
    return meant.first();
}

Photometry ProfileArchive::read(const QString& name)
{
    const QString variant = variantNamed(name);
    const auto entry = m_entries.find(variant);
    if (entry == m_entries.end())
        throw Error(QString("the variant \"%1\" is only in the maker's own file").arg(variant));
    const bool hasChoice = m_variants.size() > 1;
    Photometry photometry = entry->second.product && hasChoice
                                ? within(QString("variant \"%1\"").arg(variant), [&] { return read(entry->second); })
                                : read(entry->second);
    if (hasChoice)
        photometry.variants = m_variants;
    return photometry;
}

Photometry ProfileArchive::read(const Entry& entry)
{
    if (!entry.problem.isEmpty())
        throw Error(entry.problem);
    if (entry.product)
        return entry.product->read(entry.index);
    const QByteArray bytes = m_zip->read(entry.path, limits::profileBytes);
    Photometry photometry =
        within(entry.path, [&] { return parseTable(bytes, suffixOf(entry.path) == "ldt").asListed(); });
    if (photometry.product.isEmpty())
        photometry.product = QFileInfo(entry.path).completeBaseName();
    return photometry;
}

QStringList ProfileArchive::filesOf(const Entry& entry) const
{
    if (!entry.problem.isEmpty())
        return {};
    return QStringList{entry.path} + (entry.product ? entry.product->filesOf(entry.index) : QStringList());
}

QByteArray ProfileArchive::slimmed(const QString& name)
{
    constexpr qint64 smallBytes = limits::megabyte / 2; // Zipped, about a fifth of that.
    std::map<QString, QByteArray> files;
    const auto take = [&](const Entry& entry) {
        for (const QString& path : filesOf(entry)) {
            try {
                if (files.contains(path))
                    continue;
                QByteArray bytes = entry.product && path == entry.path ? entry.product->plainText()
                                                                       : m_zip->read(path, limits::profileBytes);
                files[path] = path.endsWith("/structure.xml", Qt::CaseInsensitive) ? parseL3d(bytes).written() : bytes;
            } catch (const Error&) { // NOLINT(bugprone-empty-catch): a file that cannot be read is of no use later.
            }
        }
    };
    take(m_entries.at(variantNamed(name)));

    std::set<QString> others;
    qint64 otherBytes = 0;
    for (auto entry = m_entries.begin(); entry != m_entries.end() && otherBytes <= smallBytes; ++entry)
        for (const QString& path : filesOf(entry->second))
            if (!files.contains(path) && others.insert(path).second)
                otherBytes += m_zip->sizeOf(path);
    if (otherBytes <= smallBytes)
        for (const auto& [variant, entry] : m_entries)
            take(entry);
    if (m_variants.size() > 1)
        files[variantListName] = QJsonDocument(QJsonArray::fromStringList(m_variants)).toJson(QJsonDocument::Compact);
    return zipOf(files);
}

bool isProfileArchive(const QString& path)
{
    const QString suffix = suffixOf(path);
    return suffix == "gldf" || suffix == "zip";
}

QByteArray readProfileFile(const QString& path)
{
    return readFile(path, isProfileArchive(path) ? limits::profileArchiveBytes : limits::profileBytes);
}

} // namespace lampwright
