#include "engine/scalar_settling.hpp"

#include <algorithm>
#include <utility>

#include "base/core/collections.hpp"

namespace tutti {
namespace {

/// A run that is known not to be in an attractor yet gets this many more doublings of its length.
constexpr std::size_t transient_examinations = 6;

/// An element that changes this often in the second half of a long run is taken to oscillate.
constexpr std::uint32_t oscillating_changes = 3;

constexpr std::size_t largest_range_table = 1U << 13U;

/// How many ranges lie within so many levels.
std::size_t range_count(std::size_t levels) {
    return levels * (levels + 1) / 2;
}

}  // namespace

ScalarSettling::ScalarSettling(ExtendedModel member, const SettlingExperiment& experiment,
                               Scrutiny scrutiny)
    : simulator_(std::move(member), experiment.protocol, experiment.watched()),
      experiment_(experiment),
      scrutiny_(scrutiny),
      propagation_(simulator_.model().size(), influences_in(simulator_.model())),
      tables_(simulator_.model().size()),
      changes_(simulator_.model().size()),
      verdicts_(experiment.levels.size()) {
    for (const auto& settled : experiment.levels) {
        loops_.emplace_back(simulator_.model(), experiment.protocol.scheme, settled.element);
    }
}

const std::vector<ScalarSettling::Verdict>& ScalarSettling::run(std::uint64_t run) {
    const Simulator::Listener count_changes = [this](std::span<const Change> changes) {
        for (const auto& change : changes) ++changes_[change.element];
    };
    simulator_.start(run, count_changes);
    auto open = indices(verdicts_.size());
    std::ranges::fill(verdicts_, Verdict{.unsettled = true});
    const auto& steps = experiment_.schedule.steps();
    bool was_calm = false;
    for (std::size_t examination = 0; examination < steps.size() && !open.empty(); ++examination) {
        for (const auto& settled : experiment_.levels) changes_[settled.element] = 0;
        simulator_.continue_to(steps[examination]);
        if (simulator_.has_stopped()) {
            for (const auto i : open) {
                const auto [element, level] = experiment_.levels[i];
                verdicts_[i] = {simulator_.levels()[element] == level};
            }
            break;
        }
        const bool is_calm = !bound_future();
        std::erase_if(open, [&](std::size_t i) {
            const auto verdict = examine(i, examination, is_calm && was_calm);
            if (verdict) verdicts_[i] = *verdict;
            return verdict.has_value();
        });
        was_calm = is_calm;
    }
    return verdicts_;
}

std::optional<ScalarSettling::Verdict> ScalarSettling::examine(std::size_t level,
                                                               std::size_t examination,
                                                               bool is_calm) {
    const auto [element, wanted] = experiment_.levels[level];
    if (const auto range = final_ranges_[element]; range.is_fixed()) {
        return Verdict{range.low == wanted};
    }
    const auto& schedule = experiment_.schedule;
    bool gives_up = is_calm && schedule.may_give_up(examination);
    if (scrutiny_ != Scrutiny::report) {
        return gives_up ? std::optional(Verdict{.unsettled = true}) : std::nullopt;
    }

    const auto prospect = loops_[level].prospect(simulator_.levels(), trap_space_);
    if (prospect == Prospect::steady) return Verdict{simulator_.levels()[element] == wanted};
    if (prospect == Prospect::oscillates) return Verdict{.oscillates = true};
    if (prospect == Prospect::transient) {
        gives_up = gives_up && examination >= transient_examinations &&
                   schedule.may_give_up(examination - transient_examinations);
    }
    if (!gives_up) return std::nullopt;
    const bool oscillates = !prospect && changes_[element] >= oscillating_changes;
    return Verdict{.oscillates = oscillates, .unsettled = !oscillates};
}

LevelRange ScalarSettling::attracting(ElementId id, std::span<const LevelRange> ranges) {
    const auto& turn = simulator_.model()[id].turn;
    const auto scheme = experiment_.protocol.scheme;
    const bool never_chosen = (updates_by_chance(scheme) && turn.probability == 0) ||
                              (draws_by_rate(scheme) && turn.rate == 0);
    if (!simulator_.is_moving(id) || (never_chosen && turn.group.empty())) {
        return {simulator_.levels()[id], simulator_.levels()[id]};
    }
    const auto levels = remembered_levels(id, ranges);
    // Its group may or may not take it along.
    return never_chosen ? hull_of(levels, ranges[id]) : levels;
}

LevelRange ScalarSettling::remembered_levels(ElementId id, std::span<const LevelRange> ranges) {
    const auto& model = simulator_.model();
    auto& [inputs, entries] = tables_[id];
    if (inputs.empty()) {
        inputs = regulators_of(model[id]);
        inputs.push_back(id);
        std::size_t size = 1;
        for (const auto input : inputs) {
            size = std::min(size * range_count(model[input].levels), largest_range_table + 1);
        }
        if (size <= largest_range_table) entries.resize(size);
    }
    if (entries.empty()) return attracting_levels(model, id, ranges);
    std::size_t place = 0;
    for (const auto input : inputs) {
        place = place * range_count(model[input].levels) + range_count(ranges[input].high) +
                ranges[input].low;
    }
    auto& entry = entries[place];
    if (!entry) entry = attracting_levels(model, id, ranges);
    return *entry;
}

bool ScalarSettling::bound_future() {
    const auto replace = [](LevelRange& range, LevelRange next) {
        return std::exchange(range, next) != next;
    };
    auto& ranges = trap_space_ = simulator_.levels_in_force();
    const bool is_one_state = std::ranges::all_of(ranges, &LevelRange::is_fixed);
    propagation_.run(
        [&](std::size_t id) { return !is_one_state || simulator_.may_move(ElementId(id)); },
        [&](std::size_t id) {
            return replace(ranges[id], hull_of(ranges[id], attracting(ElementId(id), ranges)));
        });

    final_ranges_ = trap_space_;
    const auto is_free = [&](std::size_t id) { return !final_ranges_[id].is_fixed(); };
    propagation_.run(is_free, [&](std::size_t id) {
        return is_free(id) && replace(final_ranges_[id], attracting(ElementId(id), final_ranges_));
    });
    return std::ranges::any_of(indices(ranges.size()), [&](std::size_t id) {
        return !final_ranges_[id].contains(simulator_.levels()[id]);
    });
}

}  // namespace tutti
