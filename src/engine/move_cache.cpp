#include "engine/move_cache.hpp"

#include "base/core/collections.hpp"

namespace tutti {
namespace {

constexpr std::size_t largest_table = 1U << 13U;

/// Slots with a memory, or with too many regulators, all point at entry 0, which stays unknown.
constexpr std::int32_t no_table = 0;

}  // namespace

MoveCache::MoveCache(const ExtendedModel& member, Memory& memory, const std::vector<Start>& starts,
                     const std::vector<bool>& simulated)
    : member_(member), memory_(memory), readers_(starts.size()) {
    state_.levels = mapped(starts, [](const Start& start) { return start.level; });
    state_.entries.assign(member.slots.size(), no_table);
    state_.moves.assign(member.slots.size(), 0);

    const auto moves_itself = [&](std::size_t id) {
        return member.model.elements[id].updatable() && starts[id].kind != Start::Kind::pinned;
    };
    const auto changing = mapped(indices(starts.size()), [&](std::size_t id) {
        return moves_itself(id) || starts[id].kind == Start::Kind::random ||
               !starts[id].toggles.empty();
    });
    for (std::size_t slot = 0; slot < member.slots.size(); ++slot) {
        const auto id = member.slots[slot];
        if (simulated[id] && moves_itself(id)) add_slot(static_cast<Slot>(slot), changing);
    }
    start_ = state_;
}

void MoveCache::add_slot(Slot slot, const std::vector<bool>& changing) {
    state_.moves[slot] = unknown;
    ++state_.restless_slots;
    const auto id = member_.slots[slot];
    if (memory_.tracks(id)) return;

    auto inputs = regulators_of(member_.model[id]);
    inputs.push_back(id);
    sort_unique(inputs);
    std::erase_if(inputs, [&](ElementId input) { return !changing[input]; });
    std::size_t entries = 1;
    for (const auto input : inputs) {
        entries = std::min(entries * member_.model[input].levels, largest_table + 1);
    }

    std::int32_t weight = 0;
    if (entries <= largest_table) {
        weight = 1;
        state_.entries[slot] = static_cast<std::int32_t>(table_.size());
        table_.resize(table_.size() + entries, unknown);
    }
    for (const auto input : inputs) {
        readers_[input].push_back({slot, weight});
        state_.entries[slot] += weight * state_.levels[input];
        weight *= member_.model[input].levels;
    }
    work_out(slot, 0);
}

int MoveCache::work_out(Slot slot, Row step) {
    const auto id = member_.slots[slot];
    const auto& levels = state_.levels;
    if (memory_.tracks(id)) return memory_.next_level(id, levels, step) - levels[id];

    const auto move = static_cast<Move>(next_level(member_.model, id, levels) - levels[id]);
    if (state_.entries[slot] != no_table) table_[state_.entries[slot]] = move;
    state_.moves[slot] = move;
    if (move == 0) --state_.restless_slots;
    return move;
}

}  // namespace tutti
