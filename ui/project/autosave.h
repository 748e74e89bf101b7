#pragma once

#include "ui/document.h"
#include "ui/project/backup.h"

#include <QFutureWatcher>
#include <QTimer>

namespace lampwright {

/// Keeps a backup of the document for as long as it has unsaved changes, written off the GUI thread.
class Autosave : public QObject {
    Q_OBJECT

public:
    /// `origin` is read at each write.
    Autosave(Document& document, const Origin& origin);
    /// Leaves the backup in place: only the user's own save or discard removes it.
    ~Autosave() override;

    /// Goes on in a backup that the document was recovered from.
    void adopt(std::shared_ptr<Backup> backup);
    void discard();

signals:
    /// Once for each run of failures.
    void failed(const QString& message);

private:
    void followHistory();
    void write();

    Document& m_document;
    const Origin& m_origin;
    std::shared_ptr<Backup> m_backup = Backup::create();
    QTimer m_delay;
    QFutureWatcher<QString> m_writing; ///< Gives the error, if any.
    bool m_failing = false;
};

} // namespace lampwright
