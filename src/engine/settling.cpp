#include "engine/settling.hpp"

#include <algorithm>
#include <cmath>

#include "base/core/collections.hpp"

namespace tutti {
namespace {

// In sweeps: a sweep gives every element at least one update on average.
constexpr double first_examination = 12;
constexpr double searching_length = 24;
constexpr double reporting_length = 192;

/// Leaves room in a `Row`.
constexpr double longest_run = 1U << 31U;

double steps_per_sweep(const Model& model, std::size_t extra_slots, Scheme scheme) {
    auto tickets = static_cast<double>(extra_slots);
    double least_chance = extra_slots > 0 ? Turn{}.probability : 1;
    for (const auto id : updatable_elements(model)) {
        const auto& turn = model[id].turn;
        tickets += turn.rate;
        if (turn.probability > 0) least_chance = std::min(least_chance, turn.probability);
    }
    return (draws_by_rate(scheme) ? std::max(tickets, 1.0) : 1) /
           (updates_by_chance(scheme) ? least_chance : 1);
}

/// The time that a signal would lose if it had to wait at every element in turn.
double total_delay(const Model& model) {
    double total = 0;
    for (const auto& element : model.elements) {
        std::uint32_t longest = element.delays.longest();
        if (element.table) {
            for (const auto& entry : element.table->entries) {
                longest = std::max(longest, entry.delay);
            }
        }
        std::uint32_t lag = 0;
        for (const auto& mention : mentions_in(element)) {
            lag = std::max(lag, mention.lag.value_or(0));
        }
        total += static_cast<double>(longest) * element.top() + lag;
    }
    return total;
}

}  // namespace

SettlingSchedule::SettlingSchedule(const Model& baseline, std::size_t extra_slots,
                                   const Protocol& protocol, Scrutiny scrutiny) {
    const auto toggles = toggles_in(starts_under(baseline, protocol.condition));
    const double start = toggles.empty() ? 0 : toggles.back().toggle.step;
    const double sweep = std::ceil(steps_per_sweep(baseline, extra_slots, protocol.scheme));
    const double enough =
        sweep * (scrutiny == Scrutiny::search ? searching_length : reporting_length) +
        2 * total_delay(baseline);
    for (double length = first_examination * sweep;; length *= 2) {
        if (length < enough) ++first_to_give_up_;
        steps_.push_back(static_cast<Row>(std::min(start + length, longest_run)));
        if (start + length >= longest_run) break;
    }
}

std::vector<std::size_t> SettlingExperiment::watched() const {
    return mapped(levels, [](const SettledLevel& one) -> std::size_t { return one.element; });
}

}  // namespace tutti
