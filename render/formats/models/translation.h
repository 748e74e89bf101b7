#pragma once

#include "render/scene/gap.h"

#include <QStringList>

namespace lampwright {

/// The material libraries that an OBJ names, as one.
struct MaterialLibrary {
    QByteArray text;
    Gap loss; ///< Says which of them could not be read, if any.
};

/// A model of another format, as the translator hands it back.
struct Translation {
    QByteArray glb; ///< In metres, with Y up. It names its textures as the source did.
    QStringList notes;

    QByteArray packed() const { return notes.join('\n').toUtf8().replace('\0', ' ') + '\0' + glb; }

    static Translation unpacked(const QByteArray& packed)
    {
        const qsizetype split = packed.indexOf('\0');
        return {packed.mid(split + 1), QString::fromUtf8(packed.left(split)).split('\n', Qt::SkipEmptyParts)};
    }
};

} // namespace lampwright
