#pragma once

#include <QStringList>

namespace lampwright {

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
