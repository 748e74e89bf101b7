#pragma once

#include "render/scene/file_link.h"
#include "render/scene/photometry.h"

#include <QStringList>

namespace lampwright {

/// The lower-case suffixes of photometric files.
QStringList profileSuffixes();

/// A photometric file, and one of the luminaires in it.
struct ProfilePath {
    QString file;
    QString variant; ///< Empty for the first or only one.

    /// As projects and the command line write it: "maker.gldf#Variant name".
    QString written() const { return variant.isEmpty() ? file : file + '#' + variant; }
};

/// Undoes ProfilePath::written(). Only a # that follows .gldf or .zip begins a variant.
ProfilePath splitVariant(const QString& written);

/// Reads IES LM-63 or, by the suffix of `path`, EULUMDAT, GLDF or a zip of those: the named variant, or else the first.
/// Throws Error, naming `path`.
Photometry parseProfile(const QByteArray& bytes, const QString& path, const QString& variant = {});

/// The written path itself or, where it names no variant and the file's first cannot be read, that of the first one
/// that can.
QString readableVariantOf(const QString& written);

/// The link with its variant's photometry, from the bytes that it carries or else from its path. The result carries
/// what it takes to read that again. Throws Error.
FileLink withPhotometry(FileLink link);

} // namespace lampwright
