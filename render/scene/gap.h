#pragma once

#include <QString>

namespace lampwright {

/// Something in a file that is missing, left out or guessed, and that could change a reading.
struct Gap {
    QString what;     ///< A sentence, without the file's own name. It also identifies the gap, so it must not vary.
    QString material; ///< The name of the one material that it leaves in doubt, if that is all.
    bool isMissingFile = false;

    bool operator==(const Gap&) const = default;
};

} // namespace lampwright
