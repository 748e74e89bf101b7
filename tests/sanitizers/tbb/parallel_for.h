#pragma once

#include <tbb/blocked_range.h>

#include <algorithm>
#include <atomic>
#include <future>

// Stands in for TBB's loop under ThreadSanitizer. That cannot see how the library's threads wait for each other, so it
// would report every loop, and suppressing those reports would hide real races in the loops' bodies.

namespace tbb {

inline thread_local bool isInLoop = false;

template <typename Index, typename Body>
void parallel_for(Index first, Index last, Index step, const Body& body)
{
    std::atomic<Index> next = first;
    const auto work = [&] {
        for (Index i; (i = next.fetch_add(step, std::memory_order_relaxed)) < last;)
            body(i);
    };
    const auto share = [&] {
        isInLoop = true;
        work();
    };
    if (isInLoop || first + step >= last)
        return work();
    std::future<void> one = std::async(std::launch::async, share);
    std::future<void> other = std::async(std::launch::async, share);
    one.get();
    other.get();
}

template <typename Index, typename Body>
void parallel_for(Index first, Index last, const Body& body)
{
    parallel_for(first, last, Index(1), body);
}

template <typename Index, typename Body>
void parallel_for(const blocked_range<Index>& range, const Body& body)
{
    const auto grain = static_cast<Index>(range.grainsize());
    parallel_for(range.begin(), range.end(), grain,
                 [&](Index first) { body(blocked_range<Index>(first, std::min(first + grain, range.end()))); });
}

} // namespace tbb
