#pragma once

#include <QByteArray>
#include <QString>

#include <cstdint>
#include <utility>
#include <vector>

namespace lampwright {

/// Identifies a light, object, meter or cue through edits and undo. Never saved; 0 is nothing.
using Id = std::uint64_t;

Id newId();

/// Keys of a project file that this program does not know, each with its value as JSON text, kept for saving.
using UnknownKeys = std::vector<std::pair<QString, QByteArray>>;

/// What every entry in a scene's lists has.
struct Item {
    Id id = newId();
    QString name;
    UnknownKeys unknown;

    bool operator==(const Item&) const = default;
};

} // namespace lampwright
