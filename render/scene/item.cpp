#include "render/scene/item.h"

#include <atomic>

namespace lampwright {

Id newId()
{
    static std::atomic<Id> last = 0;
    return ++last;
}

} // namespace lampwright
