#include "ui/library/library_model.h"

#include "render/formats/profiles/profile.h"

#include <QDir>
#include <QMimeData>
#include <QSettings>
#include <QTextDocument>
#include <QUrl>

namespace lampwright {

constexpr const char* libraryFoldersKey = "library/folders";

LibraryModel::LibraryModel(QObject* parent) : QAbstractListModel(parent)
{
    connect(&m_scan, &QFutureWatcherBase::resultsReadyAt, this, &LibraryModel::takeResults);
    connect(&m_scan, &QFutureWatcherBase::finished, this, &LibraryModel::progressed);
}

LibraryModel::~LibraryModel()
{
    m_scan.cancel();
}

void LibraryModel::scan(const QStringList& folders)
{
    m_scan.cancel();
    beginResetModel();
    m_entries.clear();
    m_rows.clear();
    endResetModel();
    m_scan.setFuture(scanLibrary(QStringList{":/luminaires/ceiling", ":/luminaires/aimed"} + folders));
    emit progressed();
}

void LibraryModel::setFilter(const QString& text)
{
    beginResetModel();
    m_words = text.split(' ', Qt::SkipEmptyParts);
    m_rows = matchesFrom(0);
    endResetModel();
    emit progressed();
}

int LibraryModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant LibraryModel::data(const QModelIndex& index, int role) const
{
    const LibraryEntry& entry = entryAt(index);
    if (role == Qt::DisplayRole)
        return entry.title;
    if (role != Qt::ToolTipRole)
        return {};
    QStringList lines{entry.title, entry.maker, entry.figures, entry.problem};
    lines << (entry.path.startsWith(':') ? "Computed from a formula, not measured."
                                         : QDir::toNativeSeparators(entry.path));
    lines.removeAll({});
    return Qt::convertFromPlainText(lines.join('\n'), Qt::WhiteSpaceNormal);
}

Qt::ItemFlags LibraryModel::flags(const QModelIndex& index) const
{
    return QAbstractListModel::flags(index).setFlag(Qt::ItemIsDragEnabled, index.isValid());
}

QMimeData* LibraryModel::mimeData(const QModelIndexList& indexes) const
{
    auto* data = new QMimeData;
    data->setUrls({QUrl::fromLocalFile(entryAt(indexes.front()).path)});
    return data;
}

void LibraryModel::takeResults(int first, int end)
{
    const size_t known = m_entries.size();
    for (int i = first; i < end; ++i)
        m_entries.push_back(m_scan.resultAt(i));
    if (const std::vector<size_t> matches = matchesFrom(known); !matches.empty()) {
        beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(matches.size()) - 1);
        m_rows.insert(m_rows.end(), matches.begin(), matches.end());
        endInsertRows();
    }
    emit progressed();
}

std::vector<size_t> LibraryModel::matchesFrom(size_t first) const
{
    std::vector<size_t> matches;
    for (size_t i = first; i < m_entries.size(); ++i) {
        const LibraryEntry& entry = m_entries[i];
        const auto [file, variant] = splitVariant(entry.path);
        const QString text =
            QStringList{entry.title, entry.maker, entry.figures, file.section('/', -2), variant}.join(' ');
        if (std::ranges::all_of(m_words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); }))
            matches.push_back(i);
    }
    return matches;
}

QStringList libraryFolders()
{
    return QSettings().value(libraryFoldersKey).toStringList();
}

void setLibraryFolders(const QStringList& folders)
{
    QSettings().setValue(libraryFoldersKey, folders);
}

} // namespace lampwright
