#pragma once

#include <cstddef>
#include <cstdint>

#include "tutti/engine/measurement.hpp"
#include "tutti/engine/scores.hpp"

namespace tutti {

enum class Method : std::uint8_t { search, accordion };

/// In the order of the enumerators.
inline constexpr std::array<std::string_view, 2> method_names{"search", "accordion"};

/// Costs are in properties: an edge of cost 0.05 must repair a twentieth of one property.
struct SearchOptions {
    std::size_t max_edges = 10;
    double edge_cost = 0.05;
    double input_cost = 0.1;  ///< on top of the cost of its edges
    bool no_new_inputs = false;
};

struct ExtendOptions {
    Method method = Method::search;
    Seed seed = 0;
    Scheme scheme = Scheme::ra;
    Sampling sampling{};
    bool use_contradictions = false;
    double tolerance = default_tolerance;
    SearchOptions search{};
    double inflation = 4;
};

}  // namespace tutti
