#pragma once

#include "render/scene/error.h"

#include <atomic>

namespace lampwright::ifc {

/// Thrown where a whole file asks for more work than its size can explain.
struct Exhausted : std::exception {};

/// The work that one file may take, in steps of a few nanoseconds. A few lines of IFC can refer to each other in ways
/// that take years to follow.
struct Allowance {
    std::atomic<qint64> steps;
    std::stop_token stop;
};

/// While it lives, spend() on this thread draws on `allowance`.
class Task {
public:
    explicit Task(Allowance& allowance);
    Task(const Task&) = delete;
    ~Task();

private:
    friend void spend(size_t steps);

    Allowance& m_allowance;
    qint64 m_steps = 0;
    qint64 m_charged = 0;
};

/// Throws Error where the thread's Task has grown too large, Exhausted where the file has, and Cancelled.
void spend(size_t steps);

/// One level of a recursion through the file's references, which may run in a circle. Throws Error when too deep.
class Descent {
public:
    Descent();
    Descent(const Descent&) = delete;
    ~Descent();
};

} // namespace lampwright::ifc
