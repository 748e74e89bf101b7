#include "ui/project/origin.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>

namespace lampwright {

Origin Origin::ofProject(const QString& path)
{
    const QFileInfo info(path);
    QCryptographicHash hash(QCryptographicHash::Sha1);
    QFile file(path);
    if (info.isFile() && file.open(QIODevice::ReadOnly))
        hash.addData(&file);
    return {info.completeBaseName(), info.absoluteFilePath(), hash.result()};
}

bool Origin::hasChangedOnDisk() const
{
    return QFileInfo::exists(path) && ofProject(path).fingerprint != fingerprint;
}

} // namespace lampwright
