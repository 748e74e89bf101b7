#pragma once

#include "render/scene/scene.h"

// A project can name any file on this computer, and what is made from it may go back to its author. So the files in
// FileLink::outside are used for readings as ever, but go into no output until the user has agreed.

namespace lampwright {

/// What an output takes of the scene's files.
enum class Taking {
    Images, ///< A picture shows them.
    Rig,    ///< The bytes of the lights' files.
    Scene,  ///< Those, and the objects that are on.
    All,
};

/// The outside files that would go into such an output, sorted.
QStringList outsideFiles(const Scene& scene, Taking taking);

/// Throws Error, naming them, if there are any.
void requireAgreement(const Scene& scene, Taking taking);

/// The scene with these files no longer outside.
Scene withAgreement(Scene scene, const QStringList& paths);

/// The scene's files on the disk that are not outside, sorted.
QStringList trustedFiles(const Scene& scene);

/// Whether a saved project holds the file's bytes.
inline bool isEmbedded(const FileLink& link)
{
    return link.bytes && !link.outside.contains(link.path);
}

/// Throws Error where writing `path` would overwrite a file that the scene uses, by whatever name.
void requireUnused(const Scene& scene, const QString& path);

} // namespace lampwright
