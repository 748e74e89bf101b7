#pragma once

#include <QByteArray>

namespace lampwright {

/// The project file as a JSON Schema, made from the property table. Like the reader, it lets unknown keys pass.
QByteArray projectSchema();

} // namespace lampwright
