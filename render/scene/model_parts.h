#pragma once

#include "render/scene/property.h"

namespace lampwright {

/// For the values of Object::parts. Its choices are in PartState's order.
inline const PropertyInfo& partStateProperty()
{
    static const PropertyInfo info{
        "state",
        "State",
        PropertyKind::Choice,
        "",
        {},
        "A hidden part is not seen, yet blocks and reflects light. One that is off does neither.",
        {"hidden", "off"}};
    return info;
}

} // namespace lampwright
