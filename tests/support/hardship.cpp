#include "tests/support/hardship.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include <unistd.h>

namespace lampwright::test {

QByteArray commaLocale()
{
    static const QTemporaryDir folder;
    if (!QFileInfo::exists(folder.filePath("de_DE"))) {
        QProcess compiler;
        compiler.start("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", folder.filePath("de_DE")});
        compiler.waitForFinished(-1);
    }
    qputenv("LOCPATH", folder.path().toLocal8Bit() + ":/usr/lib/locale");
    return "de_DE";
}

ReadOnlyFolder::ReadOnlyFolder(QString folder) : m_folder(std::move(folder)), m_isRoot(geteuid() == 0)
{
    QVERIFY(QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::ExeOwner | QFile::ReadGroup | QFile::ExeGroup |
                                                QFile::ReadOther | QFile::ExeOther));
    constexpr uid_t nobody = 65534; // Permissions do not bind root.
    QVERIFY(!m_isRoot || seteuid(nobody) == 0);
}

ReadOnlyFolder::~ReadOnlyFolder()
{
    QVERIFY(!m_isRoot || seteuid(0) == 0);
    QVERIFY(QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner));
}

} // namespace lampwright::test
