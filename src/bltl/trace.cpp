#include "bltl/trace.hpp"

#include <algorithm>
#include <span>

#include "base/core/collections.hpp"
#include "bltl/monitor.hpp"

namespace tutti {
namespace {

// The unknown future is one more row, an instant after the last. It is judged in two lanes: one
// where every comparison there goes the formula's way, and one where each goes against it.
constexpr Truth upper_bound = 1;
constexpr Truth lower_bound = 2;

struct TraceClock {
    std::span<const double> times;

    Row first_reaching(Row row, double within) const {
        if (row > times.size()) return row;
        // Decimal times are inexact in binary, yet 0.4 - 0.1 must be within 0.3.
        const double slack = 1e-12 * std::max(1.0, std::abs(times.back()));
        const double earliest =
            row < times.size() ? times[row] - within - slack : times.back() - within + slack;
        return static_cast<Row>(std::ranges::lower_bound(times, earliest) - times.begin());
    }

    Row last_row(const Demand& /*demand*/) const { return static_cast<Row>(times.size()); }
};

Signal<Truth> signal_of(const Comparison& comparison, const Trace& trace, Truth future) {
    Signal<Truth> signal;
    signal.reset({});
    Row row = 0;
    for (const auto& values : trace.rows) {
        const auto own = mapped(comparison.variables, [&](std::size_t i) { return values[i]; });
        signal.set(row, truth(comparison.holds(own, row)));
        ++row;
    }
    signal.set(row, future);
    return signal;
}

}  // namespace

std::optional<bool> judge_trace(const Formula& formula, const Trace& trace) {
    const auto demand = demands(formula);
    std::vector<Signal<Truth>> signals(formula.comparisons.size());
    for (std::size_t node = 0; node < formula.nodes.size(); ++node) {
        if (const auto* holds = std::get_if<Formula::Holds>(&formula.nodes[node])) {
            signals[holds->comparison] =
                signal_of(formula.comparisons[holds->comparison], trace,
                          demand[node].negated ? lower_bound : upper_bound);
        }
    }
    const Truth verdicts = Monitor<Truth, TraceClock>(formula, {trace.times}).judge(signals);
    if ((verdicts & lower_bound) != 0) return true;
    if ((verdicts & upper_bound) == 0) return false;
    return std::nullopt;
}

std::optional<bool> judge_trace(SettledLevel wanted, const Trace& trace) {
    const auto& times = trace.times;
    const double from = times.back() - (times.back() - times.front()) / 10;
    const auto first = std::ranges::upper_bound(times, from) - times.begin() - 1;
    const auto& last = trace.rows.back();
    bool has_stopped = true;
    for (const auto& row : std::span(trace.rows).subspan(first)) {
        if (row[wanted.element] != last[wanted.element]) return false;
        has_stopped = has_stopped && row == last;
    }
    return has_stopped ? std::optional(last[wanted.element] == wanted.level) : std::nullopt;
}

}  // namespace tutti
