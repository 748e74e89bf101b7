#pragma once

#include "render/formats/import.h"
#include "render/scene/drawing.h"

// Floor plans to trace over: DXF drawings and pictures. Everything here throws Error.

namespace lampwright {

/// In lower case.
QStringList planSuffixes();

/// Gives the link its drawing or image, from the bytes that it carries or else from its path.
FileLink withPlan(FileLink link, const Progress& progress = {});

/// A plan's file, ready to join a scene.
struct ImportedPlan {
    Underlay underlay; ///< Named after the file. A picture has a scale for the time being.
    QStringList warnings;
    QString doubt; ///< Why a drawing's unit is not known, where it is not.
};

/// `metresPerUnit` overrules what a drawing states.
ImportedPlan importPlan(const QString& path, std::optional<double> metresPerUnit = {}, const Progress& progress = {});

/// The drawing at `metresPerUnit`, and at the origin if it lay far from it.
ImportedPlan inUnit(ImportedPlan plan, double metresPerUnit);

/// "22 × 14.5 m"
QString sheetSizeText(const Drawing& drawing, double metresPerUnit);

} // namespace lampwright
