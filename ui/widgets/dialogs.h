#pragma once

#include <QMessageBox>

// Whatever these show is plain text, so names from users' files stay as typed.

namespace lampwright {

struct Answer {
    QString text;
    QMessageBox::ButtonRole role;
};

/// The role of the answer chosen. The first is the default; Escape gives RejectRole.
QMessageBox::ButtonRole ask(QWidget* parent, const QString& question, const QString& detail,
                            const std::vector<Answer>& answers);

void showError(QWidget* parent, const QString& summary, const QString& detail);

/// A choice in a file dialog.
struct FileType {
    QString name;
    QStringList suffixes; ///< Lower case, without the dot.

    bool matches(const QString& path) const;
};

/// Starts in the folder of `near`, or else in the one last used. Empty if cancelled.
QString askOpenPath(QWidget* parent, const QString& title, const std::vector<FileType>& types,
                    const QString& near = {});

/// Always ends in a suffix of one of the types, and names an existing file only with the user's consent. `suggestion`
/// is a name or a path, without its suffix. Empty if cancelled.
QString askSavePath(QWidget* parent, const QString& title, const std::vector<FileType>& types,
                    const QString& suggestion);

/// Makes the field being typed in apply its text, as before a save.
void finishTyping();

} // namespace lampwright
