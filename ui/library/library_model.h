#pragma once

#include "ui/library/library_scan.h"

#include <QAbstractListModel>
#include <QFutureWatcher>

namespace lampwright {

/// The luminaires that pass the filter, growing while the scan runs. A row is dragged as its file.
class LibraryModel : public QAbstractListModel {
    Q_OBJECT

public:
    explicit LibraryModel(QObject* parent);
    ~LibraryModel() override;

    /// Starts afresh on the built-in luminaires and these folders.
    void scan(const QStringList& folders);
    bool isScanning() const { return m_scan.isRunning(); }
    /// Keeps those that have every word in their title, maker, figures, file name or folder.
    void setFilter(const QString& text);

    /// Whatever the filter.
    size_t entryCount() const { return m_entries.size(); }
    const LibraryEntry& entryAt(const QModelIndex& index) const { return m_entries[m_rows[index.row()]]; }

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;

signals:
    /// The counts have changed, or the scan has ended.
    void progressed();

private:
    void takeResults(int first, int end);
    std::vector<size_t> matchesFrom(size_t first) const;

    std::vector<LibraryEntry> m_entries;
    std::vector<size_t> m_rows;
    QStringList m_words;
    QFutureWatcher<LibraryEntry> m_scan;
};

/// The user's own, as the settings keep them.
QStringList libraryFolders();
void setLibraryFolders(const QStringList& folders);

} // namespace lampwright
