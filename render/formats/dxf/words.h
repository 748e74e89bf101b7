#pragma once

#include "render/formats/dxf/records.h"
#include "render/scene/drawing.h"

namespace lampwright::dxf {

/// `codePage` is the header's, such as ANSI_1252. It holds for text that is not UTF-8.
QString decoded(std::string_view text, std::string_view codePage);

/// Of a TEXT, MTEXT or ATTRIB, without its formatting; nothing for any other entity, or an empty or unseen one.
std::optional<Drawing::Label> labelOf(const Record& entity, std::string_view codePage);

/// What the name of a layer or block says of its lines.
LineRole roleNamed(const QString& name);
/// Whether the text on a layer of that name is likely to name rooms.
bool namesRooms(const QString& layer);
/// Whether a line type of that name is for what is hidden or overhead.
bool isBrokenLine(std::string_view lineType);

} // namespace lampwright::dxf
