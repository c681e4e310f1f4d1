#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/protocol.hpp"
#include "model/dynamics.hpp"

namespace tutti {

/// What the states that can still be reached say of one element.
enum class Prospect : std::uint8_t {
    steady,      ///< it has one level in all of them
    oscillates,  ///< they are an attractor, and it has several levels there
    transient,   ///< the run has yet to reach an attractor
};

/// Visits every state that the free elements upstream of one element can reach. That finds what
/// ranges cannot show, such as two oscillating regulators that are never on together.
class SmallLoops {
public:
    /// `model` must outlive this.
    SmallLoops(const Model& model, Scheme scheme, ElementId watched);

    /// `ranges` is a trap space around `state`. There is no answer if the states are too many, if
    /// a free element has a memory or a group, or under schemes other than `ra` and `sync`.
    std::optional<Prospect> prospect(std::span<const Level> state,
                                     std::span<const LevelRange> ranges);

private:
    /// The levels of `Loop::elements`, as a key.
    using State = std::string;

    struct Loop {
        std::vector<ElementId> elements;  ///< the free ones first, then their fixed regulators
        std::size_t free = 0;

        auto operator<=>(const Loop&) const = default;
    };
    using Prospects = std::unordered_map<State, std::optional<Prospect>>;

    std::optional<Loop> loop_in(std::span<const LevelRange> ranges) const;
    std::vector<State> successors(const Loop& loop, const State& state);
    void explore(const Loop& loop, const State& start, Prospects& known);

    const Model& model_;
    Scheme scheme_;
    ElementId watched_;
    std::vector<std::vector<ElementId>> regulators_;
    std::vector<bool> can_be_explored_;  ///< by element
    std::vector<Level> levels_;
    std::map<Loop, Prospects> known_;
};

}  // namespace tutti
