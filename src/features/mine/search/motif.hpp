#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/core/enum_names.hpp"
#include "features/mine/search/collection.hpp"

namespace tutti::mining {

/// In a reaction network A acts on B if it is a reactant or modifier of a reaction that makes B;
/// in any other graph, if an edge leads from A to B.
enum class Motif : std::uint8_t {
    cycle2,  ///< two species are made from each other; modifiers do not count
    cycle3,
    feedback2,  ///< two act on each other
    feedback3,
    feedforward,  ///< A acts on B, B on C, and A on C
};

inline constexpr auto motif_names = enum_names<Motif>({{Motif::cycle2, "cycle2"},
                                                       {Motif::cycle3, "cycle3"},
                                                       {Motif::feedback2, "feedback2"},
                                                       {Motif::feedback3, "feedback3"},
                                                       {Motif::feedforward, "feedforward"}});

/// A motif as one pattern, in a copy of the collection that lacks the distinctions that it ignores.
struct MotifSearch {
    Collection collection;
    LabelledGraph pattern;
};

MotifSearch motif_search(const Collection& collection, Motif motif);

}  // namespace tutti::mining
