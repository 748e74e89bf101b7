#pragma once

#include "render/translator/classic.h"

#include <map>

namespace lampwright {

/// The materials of an OBJ's library, by name. Exporters differ in what they mean, and say who they are in the
/// `comments` at the top of the OBJ or of the library.
std::map<QString, ClassicMaterial> readMtl(const QByteArray& text, const QByteArray& comments);

/// The comment lines that a text begins with.
QByteArray openingComments(const QByteArray& text);

} // namespace lampwright
