#pragma once

#include "render/formats/profiles/assembly.h"
#include "render/formats/profiles/xml.h"

#include <map>

// L3D is the model of a GLDF luminaire. Of it, only where the light comes from is read.

namespace lampwright {

/// A model's structure.xml, without its surfaces. Throws Error.
XmlElement parseL3d(const QByteArray& bytes);

/// Its light emitting objects, by their names.
std::map<QString, Seat> seatsOf(const XmlElement& structure);

} // namespace lampwright
