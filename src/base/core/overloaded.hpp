#pragma once

namespace tutti {

/// One lambda for each alternative of a variant, so that a forgotten one fails to compile.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace tutti
