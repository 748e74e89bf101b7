#pragma once

#include "render/scene/photometry.h"

#include <QByteArray>

// What the IES and EULUMDAT readers share. Everything here throws Error, without naming the file.

namespace lampwright {

/// A measured table, with what it takes to give it other lamps.
struct ProfileTable : Photometry {
    double lampFlux = 0;     ///< The lumens that its intensities go with; 0 where it states none.
    bool isAbsolute = false; ///< It was measured as a whole, so no flux of bare lamps is known.
    size_t lampSets = 1;

    /// With the lamps that the file lists first.
    Photometry asListed() const;
};

/// A whole file of either format, checked.
ProfileTable parseTable(const QByteArray& bytes, bool isEulumdat);

/// From UTF-8 text with \n line ends. `flux` is left to the caller.
ProfileTable parseIes(const QByteArray& text);
ProfileTable parseEulumdat(const QByteArray& text);

/// Checks the intensities, tidies the other figures, and works out `flux` and `detail`.
void finishTable(Photometry& table);

/// `word` on that line as a finite number, with a decimal point or comma. `what` names it in the message.
double profileNumber(QByteArrayView word, qsizetype line, const char* what);

/// `number` as a count from `least` to `most`.
size_t profileCount(double number, qint64 least, qint64 most, const char* what);

/// Angles must rise, and stay within `least` and `most` degrees.
void checkAngles(const std::vector<double>& angles, double least, double most, const char* what);

/// Extends `planes` and `candela` to the full circle: one plane is round, 0–90 is a quadrant, 0–180 and 90–270 are
/// mirrored halves, and a table that stops a step short of 360 wraps round.
void unfoldPlanes(Photometry& table);

} // namespace lampwright
