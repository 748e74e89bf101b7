#include "render/formats/profiles/profile.h"

#include "render/formats/files.h"
#include "render/formats/profiles/profile_archive.h"
#include "render/formats/profiles/table.h"

#include <QRegularExpression>

namespace lampwright {

QStringList profileSuffixes()
{
    return {"ies", "ldt", "gldf", "zip"};
}

ProfilePath splitVariant(const QString& written)
{
    static const QRegularExpression mark(R"(\.(gldf|zip)\K#)", QRegularExpression::CaseInsensitiveOption);
    const qsizetype at = written.indexOf(mark);
    return at < 0 ? ProfilePath{written} : ProfilePath{written.first(at), written.sliced(at + 1)};
}

Photometry parseProfile(const QByteArray& bytes, const QString& path, const QString& variant)
{
    return within(path, [&] {
        if (isProfileArchive(path))
            return ProfileArchive(bytes).read(variant);
        if (!variant.isEmpty())
            throw Error("it has no variants");
        return parseTable(bytes, suffixOf(path) == "ldt").asListed();
    });
}

QString readableVariantOf(const QString& written)
{
    if (!isProfileArchive(written) || !splitVariant(written).variant.isEmpty())
        return written;
    const QByteArray bytes = readProfileFile(written);
    return within(written, [&] {
        constexpr qsizetype mostTries = 100;
        ProfileArchive archive(bytes);
        for (const QString& variant : archive.variants().mid(0, mostTries)) {
            try {
                archive.read(variant);
                return variant == archive.variants().first() ? written : ProfilePath{written, variant}.written();
            } catch (const Error&) {
                continue;
            }
        }
        return written;
    });
}

FileLink withPhotometry(FileLink link)
{
    const bool isFromDisk = !link.bytes;
    if (isFromDisk)
        link.bytes = std::make_shared<const QByteArray>(readProfileFile(link.path));
    if (!isProfileArchive(link.path)) {
        link.photometry = std::make_shared<const Photometry>(parseProfile(*link.bytes, link.path, link.variant));
        return link;
    }
    within(link.path, [&] {
        ProfileArchive archive(*link.bytes);
        link.photometry = std::make_shared<const Photometry>(archive.read(link.variant));
        // Named even where it is the first, which it may not be in the maker's next edition.
        link.variant = archive.variants().size() > 1 ? archive.variantNamed(link.variant) : QString();
        if (isFromDisk)
            link.bytes = std::make_shared<const QByteArray>(archive.slimmed(link.variant));
    });
    return link;
}

} // namespace lampwright
