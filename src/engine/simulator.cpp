#include "engine/simulator.hpp"

#include <algorithm>
#include <utility>

#include "base/core/collections.hpp"
#include "engine/scope.hpp"

namespace tutti {
namespace {

Jitter jitter_of(Scheme scheme) {
    if (scheme == Scheme::rand_sync) return Jitter::uniform;
    return scheme == Scheme::rand_sync_gauss ? Jitter::normal : Jitter::none;
}

std::vector<bool> moving_elements(const Model& model, const std::vector<Start>& starts,
                                  const std::vector<std::size_t>& watched, Scope scope) {
    // A pinned element reads nothing.
    auto influences = influences_in(model);
    std::erase_if(influences,
                  [&](const Arc& arc) { return starts[arc.to].kind == Start::Kind::pinned; });
    auto moving = in_scope(scope, watched, model.size(), influences);
    for (std::size_t id = 0; id < model.size(); ++id) {
        moving[id] =
            moving[id] && model.elements[id].updatable() && starts[id].kind != Start::Kind::pinned;
    }
    return moving;
}

}  // namespace

Simulator::Simulator(ExtendedModel member, Protocol protocol,
                     const std::vector<std::size_t>& watched, Scope scope)
    : member_(std::move(member)),
      protocol_(std::move(protocol)),
      starts_(starts_under(model(), protocol_.condition)),
      toggles_(toggles_in(starts_)),
      random_starts_(model(), starts_),
      turns_(member_),
      memory_(model(), jitter_of(protocol_.scheme)),
      moving_(moving_elements(model(), starts_, watched, scope)),
      cache_(member_, memory_, starts_, moving_),
      watched_(model().size()) {
    for (const auto id : watched) watched_[id] = 1;
    for (std::size_t id = 0; id < model().size(); ++id) {
        has_lags_ = has_lags_ || memory_.is_lagged(ElementId(id));
    }
}

void Simulator::run(std::uint64_t run, Row steps, const Listener& listener) {
    start(run, listener);
    continue_to(steps);
}

void Simulator::start(std::uint64_t run, const Listener& listener) {
    key_ = protocol_.key(run);
    listener_ = &listener;
    cache_.reset();
    random_starts_.draw(key_, [&](ElementId id, Level level) {
        if (level > 0) change(id, level, 0);
    });
    memory_.reset(key_, levels());
    done_ = 0;
    toggles_done_ = 0;
}

void Simulator::continue_to(Row step) {
    for (const auto& [id, toggle] : std::span(toggles_).subspan(toggles_done_)) {
        if (toggle.step > step) break;
        advance(std::exchange(done_, toggle.step), toggle.step);
        change(id, toggle.level - levels()[id], done_);
        ++toggles_done_;
    }
    advance(std::exchange(done_, step), step);
    report();
}

std::vector<LevelRange> Simulator::levels_in_force() const {
    auto ranges = mapped(levels(), [](Level level) { return LevelRange{level, level}; });
    memory_.include_past(ranges, done_);
    return ranges;
}

std::vector<ElementId> Simulator::draws(std::uint64_t run, Row steps) const {
    if (protocol_.scheme == Scheme::fixed_updates) {
        const auto& order = protocol_.orders[run % protocol_.orders.size()];
        return {order.begin(), order.begin() + steps};
    }
    std::vector<ElementId> drawn;
    Schedule schedule(protocol_.key(run), turns_.tickets.size());
    while (drawn.size() < steps && !turns_.tickets.empty()) {
        for (const auto ticket : schedule.after(drawn.size(), steps)) {
            drawn.push_back(member_.slots[turns_.tickets[ticket]]);
        }
    }
    return drawn;
}

void Simulator::advance(Row done, Row last) {
    const auto each_step = [&](auto take_step) {
        while (done < last && !cache_.is_settled()) take_step(++done);
    };
    switch (protocol_.scheme) {
        case Scheme::ra:
            if (turns_.tickets == turns_.all && turns_.groups.size() == turns_.all.size()) {
                return draw_singly(done, last);
            }
            [[fallthrough]];
        case Scheme::ra_multi:
            return draw_turns(done, last);
        case Scheme::sync:
        case Scheme::rand_sync:
        case Scheme::rand_sync_gauss:
            return each_step([&](Row step) { update_together(turns_.all, step); });
        case Scheme::sync_multi:
            return each_step([&](Row step) { step_by_chance(step); });
        case Scheme::round:
            return each_step([&](Row step) { step_round(step); });
        case Scheme::fixed_updates:
            return each_step([&](Row step) {
                const auto& order = protocol_.orders[key_.run % protocol_.orders.size()];
                if (const auto slot = turns_.slot_of[order.at(step - 1)]) update(*slot, step);
            });
    }
}

[[gnu::flatten]] void Simulator::draw_singly(Row done, Row last) {
    const auto* moves = cache_.moves();
    Schedule schedule(key_, member_.slots.size());
    while (done < last && !cache_.is_settled()) {
        const auto drawn = schedule.after(done, last);
#pragma GCC unroll 4
        for (const Slot slot : drawn) {
            ++done;
            if (moves[slot] != 0) [[unlikely]] {
                update(slot, done);
            }
        }
    }
}

void Simulator::draw_turns(Row done, Row last) {
    Schedule schedule(key_, turns_.tickets.size());
    while (done < last && !cache_.is_settled() && !turns_.tickets.empty()) {
        for (const auto ticket : schedule.after(done, last)) {
            ++done;
            const auto slot = turns_.tickets[ticket];
            const auto& group = turns_.groups[turns_.group_of[slot]];
            if (group.size() == 1 && cache_.moves()[slot] == 0) continue;
            if (protocol_.scheme == Scheme::ra || takes_part(slot, done)) {
                update_together(group, done);
            }
        }
    }
}

void Simulator::step_round(Row step) {
    RandomStream random(key_, RandomStream::Use::order, step, 0);
    for (const auto& rank : turns_.ranks) {
        chosen_ = rank;
        for (auto left = chosen_.size(); left > 0; --left) {
            std::swap(chosen_[random.below(left)], chosen_[left - 1]);
            update(chosen_[left - 1], step);
        }
    }
}

void Simulator::step_by_chance(Row step) {
    chosen_.clear();
    for (const auto& group : turns_.groups) {
        const bool idle = group.size() == 1 && cache_.moves()[group.front()] == 0;
        if (!idle && takes_part(group.front(), step)) append(chosen_, group);
    }
    update_together(chosen_, step);
}

bool Simulator::takes_part(Slot slot, Row step) const {
    const auto id = member_.slots[slot];
    return RandomStream(key_, RandomStream::Use::coin, step, id)
        .chance(model()[id].turn.probability);
}

void Simulator::update(Slot slot, Row step) {
    if (const int move = cache_.move_of(slot, step); move != 0) {
        change(member_.slots[slot], move, step);
    }
}

void Simulator::update_together(std::span<const Slot> slots, Row step) {
    pending_.clear();
    for (const auto slot : slots) {
        if (const int move = cache_.move_of(slot, step); move != 0) {
            pending_.emplace_back(member_.slots[slot], move);
        }
    }
    for (const auto& [id, move] : pending_) change(id, move, step);
}

void Simulator::change(ElementId id, int move, Row row) {
    const auto level = static_cast<Level>(levels()[id] + move);
    cache_.apply(id, move);
    if (has_lags_ && row > 0 && memory_.is_lagged(id)) [[unlikely]] {
        memory_.note(id, row, level);
    }
    // Written always and kept only if watched, which spares a branch that cannot be predicted.
    log_[logged_] = {row, id, level, static_cast<std::int8_t>(move)};
    logged_ += watched_[id];
    if (logged_ == log_.size()) [[unlikely]] {
        report();
    }
}

[[gnu::noinline]] void Simulator::report() {
    (*listener_)(std::span(log_).first(std::exchange(logged_, 0)));
}

}  // namespace tutti
