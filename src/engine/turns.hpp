#pragma once

#include <optional>
#include <vector>

#include "engine/schedule.hpp"
#include "model/extension.hpp"

namespace tutti {

/// A model's rates, groups and ranks, in terms of its slots.
struct Turns {
    explicit Turns(const ExtendedModel& member);

    std::vector<Slot> all;
    /// Each slot as often as its rate says.
    std::vector<Slot> tickets;
    /// In order of their first members. An element outside any group is one by itself.
    std::vector<std::vector<Slot>> groups;
    std::vector<std::size_t> group_of;  ///< by slot
    /// From the highest rank down.
    std::vector<std::vector<Slot>> ranks;
    std::vector<std::optional<Slot>> slot_of;  ///< by element
};

}  // namespace tutti
