#pragma once

#include <cstddef>
#include <span>

#include "features/extend/method/event_graph.hpp"

namespace tutti {

struct Agreement {
    std::size_t selected = 0;
    std::size_t correct = 0;
    std::size_t findable = 0;  ///< the gold items that the events hold

    /// Not a number where there is nothing to divide by.
    double precision() const {
        return static_cast<double>(correct) / static_cast<double>(selected);
    }
    double recall() const { return static_cast<double>(correct) / static_cast<double>(findable); }
};

struct GoldComparison {
    Agreement events;
    Agreement entities;
};

/// Events must agree in direction and sign. Elements agree if a variable or a name does, by key.
GoldComparison compare_with_gold(const EventGraph& graph, std::span<const Edge> selected,
                                 const Model& gold);

}  // namespace tutti
