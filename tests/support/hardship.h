#pragma once

#include <QString>

// Conditions under which a user's work must come to no harm.

namespace lampwright::test {

/// The name of a locale with a decimal comma, for this process and its children. It is compiled for the purpose, since
/// few build machines have one.
QByteArray commaLocale();

/// While it lives, nothing in `folder` can be made, removed or renamed.
class ReadOnlyFolder {
public:
    explicit ReadOnlyFolder(QString folder);
    ~ReadOnlyFolder();
    Q_DISABLE_COPY_MOVE(ReadOnlyFolder)

private:
    QString m_folder;
    bool m_isRoot;
};

} // namespace lampwright::test
