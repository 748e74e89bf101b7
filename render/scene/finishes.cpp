#include "render/scene/finishes.h"

#include <algorithm>

namespace lampwright {

std::span<const CommonFinish> commonFinishes()
{
    static const auto table = std::to_array<CommonFinish>({
        {"plaster", {1, 0.99, 0.96}, 0.9, 0.8},
        {"ceiling tile", {1, 1, 0.98}, 1, 0.7},
        {"pale paint", {1, 0.96, 0.88}, 0.8, 0.5},
        {"concrete", {1, 0.98, 0.94}, 0.9, 0.3},
        {"brick", {1, 0.42, 0.26}, 1, 0.2},
        {"wood", {1, 0.68, 0.38}, 0.5, 0.35},
        {"dark wood", {1, 0.52, 0.28}, 0.45, 0.12},
        {"carpet", {1, 0.96, 0.9}, 1, 0.2},
        {"dark carpet", {0.85, 0.9, 1}, 1, 0.08},
        {"clear glass", {0.97, 1, 0.98}, 0, 0, 0.9},
        {"double glazing", {0.95, 1, 0.97}, 0, 0, 0.8},
        {"solar glass", {0.8, 0.95, 1}, 0, 0, 0.4},
    });
    return table;
}

const CommonFinish* finishNamed(const QString& name)
{
    const auto found =
        std::ranges::find_if(commonFinishes(), [&](const CommonFinish& finish) { return name == finish.name; });
    return found == commonFinishes().end() ? nullptr : &*found;
}

} // namespace lampwright
