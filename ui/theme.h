#pragma once

#include <QColor>
#include <QIcon>

class QApplication;

namespace lampwright {

/// The window's colours. Greys are near neutral, so that they do not bias how the picture's colours are judged.
namespace theme {

inline constexpr QColor well{0x17, 0x18, 0x1b};    ///< Behind lists and fields, and between panels.
inline constexpr QColor panel{0x22, 0x23, 0x27};   ///< Docks, bars and dialogs.
inline constexpr QColor control{0x30, 0x32, 0x38}; ///< Buttons.
inline constexpr QColor outline{0x45, 0x48, 0x50};
inline constexpr QColor text{0xe2, 0xe4, 0xe8};
inline constexpr QColor mutedText{0x9d, 0xa1, 0xaa};
inline constexpr QColor disabledText{0x66, 0x69, 0x72};
inline constexpr QColor accent{0xf2, 0xb2, 0x4c}; ///< Lights, focus and whatever is selected.
inline constexpr QColor selection{0x4a, 0x3f, 0x2b};
inline constexpr QColor warning{0xf0, 0x76, 0x5f};
inline constexpr QColor good{0x7c, 0xc9, 0x7f};
inline constexpr QColor meter{0x6f, 0xc7, 0xbd};
inline constexpr QColor axisX{0xe8, 0x62, 0x62};
inline constexpr QColor axisY{0x8b, 0xc9, 0x5a};
inline constexpr QColor axisZ{0x5b, 0x9b, 0xf0};

} // namespace theme

void applyTheme(QApplication& application);

/// resources/icons/NAME.svg: line drawings on a 20 × 20 grid, sharp at any pixel ratio.
QIcon icon(const QString& name);

} // namespace lampwright
