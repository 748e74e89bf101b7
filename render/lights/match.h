#pragma once

#include <variant>

namespace lampwright {

template <typename... Cases>
struct CaseSet : Cases... {
    using Cases::operator()...;
};

/// Calls the case that takes what the variant holds. An alternative without a case does not compile.
template <typename Variant, typename... Cases>
auto match(Variant&& variant, Cases... cases)
{
    return std::visit(CaseSet<Cases...>{cases...}, std::forward<Variant>(variant));
}

} // namespace lampwright
