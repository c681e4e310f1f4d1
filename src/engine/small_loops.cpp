#include "engine/small_loops.hpp"

#include <algorithm>
#include <array>

#include "base/core/collections.hpp"

namespace tutti {
namespace {

constexpr std::size_t most_states = 4096;

}  // namespace

SmallLoops::SmallLoops(const Model& model, Scheme scheme, ElementId watched)
    : model_(model), scheme_(scheme), watched_(watched) {}

std::optional<Prospect> SmallLoops::prospect(std::span<const Level> state,
                                             std::span<const LevelRange> ranges) {
    if (scheme_ != Scheme::ra && scheme_ != Scheme::sync) return std::nullopt;
    if (regulators_.empty()) {
        regulators_ = mapped(model_.elements, regulators_of);
        can_be_explored_ = mapped(model_.elements, [&](const Element& element) {
            return element.updatable() && !has_memory(element) &&
                   (scheme_ == Scheme::sync || element.turn.group.empty());
        });
        levels_.resize(model_.size());
    }
    const auto loop = loop_in(ranges);
    if (!loop) return std::nullopt;
    State start;
    for (const auto id : loop->elements) start.push_back(static_cast<char>(state[id]));
    auto& known = known_[*loop];
    if (!known.contains(start)) explore(*loop, start, known);
    return known.at(start);
}

std::optional<SmallLoops::Loop> SmallLoops::loop_in(std::span<const LevelRange> ranges) const {
    Loop loop{{watched_}};
    std::vector<ElementId> fixed;
    std::vector<bool> met(model_.size());
    met[watched_] = true;
    std::size_t states = 1;
    for (; loop.free < loop.elements.size(); ++loop.free) {
        const auto id = loop.elements[loop.free];
        // Under `sync` a state has one successor, so few of the combinations are ever met.
        if (scheme_ == Scheme::ra) states *= ranges[id].high - ranges[id].low + 1;
        if (states > most_states || !can_be_explored_[id]) return std::nullopt;
        for (const auto regulator : regulators_[id]) {
            if (!met[regulator]) {
                (ranges[regulator].is_fixed() ? fixed : loop.elements).push_back(regulator);
            }
            met[regulator] = true;
        }
    }
    append(loop.elements, fixed);
    return loop;
}

std::vector<SmallLoops::State> SmallLoops::successors(const Loop& loop, const State& state) {
    for (std::size_t i = 0; i < state.size(); ++i) levels_[loop.elements[i]] = state[i];
    std::vector<State> found(scheme_ == Scheme::sync ? 1 : 0, state);
    for (std::size_t i = 0; i < loop.free; ++i) {
        const auto next = static_cast<char>(next_level(model_, loop.elements[i], levels_));
        if (next == state[i]) continue;
        if (scheme_ == Scheme::ra) found.push_back(state);
        found.back()[i] = next;
    }
    return found;
}

void SmallLoops::explore(const Loop& loop, const State& start, Prospects& known) {
    std::vector<State> states{start};
    std::unordered_map<State, std::size_t> numbers{{start, 0}};
    std::vector<Arc> arcs;
    for (std::size_t from = 0; from < states.size(); ++from) {
        for (auto& next : successors(loop, states[from])) {
            const auto [entry, is_new] = numbers.try_emplace(next, states.size());
            if (is_new) states.push_back(std::move(next));
            arcs.push_back({from, entry->second});
        }
        if (states.size() > most_states) {
            known[start] = std::nullopt;
            return;
        }
    }
    // All states that lead back to the start reach the same states, and so share its prospect.
    const auto returns = Digraph(states.size(), arcs).leading_to(std::array<std::size_t, 1>{0});
    const auto keeps_level = [&](const State& state) { return state.front() == start.front(); };
    auto prospect =
        std::ranges::count(returns, false) == 0 ? Prospect::oscillates : Prospect::transient;
    if (std::ranges::all_of(states, keeps_level)) prospect = Prospect::steady;
    for (std::size_t i = 0; i < states.size(); ++i) {
        if (returns[i]) known[states[i]] = prospect;
    }
}

}  // namespace tutti
