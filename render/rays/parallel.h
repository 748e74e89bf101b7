#pragma once

// TBB has a function called `emit`, which Qt defines away.
#pragma push_macro("emit")
#undef emit
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#pragma pop_macro("emit")
