#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/core/collections.hpp"
#include "engine/protocol.hpp"
#include "tutti/digraph.hpp"

namespace tutti {

/// For each element, whether it must be simulated.
inline std::vector<bool> in_scope(Scope scope, const std::vector<std::size_t>& watched,
                                  std::size_t elements, std::span<const Arc> influences) {
    return Digraph(elements, influences)
        .leading_to(scope == Scope::whole_model ? indices(elements) : watched);
}

}  // namespace tutti
