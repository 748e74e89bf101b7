#pragma once

#include <QTemporaryDir>

namespace lampwright::test {

/// A folder for one test's files, gone with it.
class Scratch {
public:
    /// The folders on the way to it are made.
    QString path(const QString& name) const;
    /// Returns the file's path.
    QString write(const QString& name, const QByteArray& bytes) const;
    QByteArray read(const QString& name) const;

private:
    QTemporaryDir m_folder;
};

} // namespace lampwright::test
