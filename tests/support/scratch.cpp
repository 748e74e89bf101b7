#include "tests/support/scratch.h"

#include "render/formats/files.h"
#include "render/scene/limits.h"

#include <QDir>

namespace lampwright::test {

QString Scratch::path(const QString& name) const
{
    const QFileInfo file(m_folder.filePath(name));
    file.dir().mkpath(".");
    return file.filePath();
}

QString Scratch::write(const QString& name, const QByteArray& bytes) const
{
    writeFile(path(name), bytes);
    return path(name);
}

QByteArray Scratch::read(const QString& name) const
{
    return readFile(path(name), limits::projectBytes);
}

} // namespace lampwright::test
