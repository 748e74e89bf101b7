#pragma once

#include <algorithm>

// Stands in for TBB's sort, whose header would bring in the library's own loop.

namespace tbb {

template <typename Range>
void parallel_sort(Range& range)
{
    std::sort(range.begin(), range.end());
}

} // namespace tbb
