#pragma once

#include "render/report/polar_diagram.h"

#include <QFuture>

namespace lampwright {

/// As much of a photometric file, or of one of its variants, as the library shows.
struct LibraryEntry {
    QString path; ///< With the variant, as ProfilePath writes it.
    QString title;
    QString maker;
    QString figures; ///< "3600 lm, 28 W, 4000 K, CRI 80"
    QString problem; ///< Why it cannot be read; empty if it can.
    std::vector<PolarCurve> curves;
};

inline constexpr int mostLibraryEntries = 20'000;

/// Reads the photometric files in and below these folders on other threads, folder by folder and in the order of their
/// names. Each entry is reported as soon as it is read.
QFuture<LibraryEntry> scanLibrary(const QStringList& folders);

} // namespace lampwright
