#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <variant>
#include <vector>

#include "base/core/signal.hpp"
#include "bltl/formula.hpp"
#include "bltl/sliding_window.hpp"

namespace tutti {

/// The clock of a simulated run: one unit of time for each row.
struct StepClock {
    /// The first row from which `row` is at most `span` away.
    static Row first_reaching(Row row, double span) {
        return row - std::min(row, static_cast<Row>(span));
    }
    static Row last_row(const Demand& demand) { return demand.last_row; }
};

/// Judges a formula from the signals of its comparisons, from the leaves up. `Lanes` holds one
/// truth value in each bit and has &, |, ~ and ==, so one pass can judge many variants of a model.
template <class Lanes, class Clock = StepClock>
class Monitor {
public:
    explicit Monitor(const Formula& formula, Clock clock = {})
        : formula_(formula),
          clock_(clock),
          demands_(demands(formula)),
          buffers_(formula.nodes.size()),
          signals_(formula.nodes.size()) {}

    /// The lanes in which the formula holds at row 0. `comparisons` runs parallel to the formula's.
    Lanes judge(std::span<const Signal<Lanes>> comparisons) {
        comparisons_ = comparisons;
        for (std::size_t node = 0; node < signals_.size(); ++node) {
            last_row_ = clock_.last_row(demands_[node]);
            signals_[node] = &std::visit(
                [&](const auto& form) -> Result { return evaluate(form, buffers_[node]); },
                formula_.nodes[node]);
        }
        return signals_.back()->value(0);
    }

private:
    using Buffer = Signal<Lanes>&;
    using Result = const Signal<Lanes>&;

    /// A stretch of rows, as "left U right" sees it.
    struct Stretch {
        Lanes left_throughout;
        Lanes right_in_time;

        bool operator==(const Stretch&) const = default;
    };

    Result evaluate(const Formula::Constant& constant, Buffer output) {
        output.reset(constant.value ? ~Lanes{} : Lanes{});
        return output;
    }

    Result evaluate(const Formula::Holds& holds, Buffer /*unused*/) {
        return comparisons_[holds.comparison];
    }

    Result evaluate(const Formula::Not& negation, Buffer output) {
        return transform(
            *signals_[negation.operand], [](const Lanes& a) { return ~a; }, output);
    }

    Result evaluate(const Formula::And& both, Buffer output) {
        return merge(*signals_[both.left], *signals_[both.right], all, output);
    }

    Result evaluate(const Formula::Or& either, Buffer output) {
        return merge(*signals_[either.left], *signals_[either.right], any, output);
    }

    Result evaluate(const Formula::Next& next, Buffer output) {
        const auto shift = [&](Row row) { return StepClock::first_reaching(row, next.rows); };
        window_.fold(*signals_[next.operand], last_row_, shift, shift, any, output);
        return output;
    }

    Result evaluate(const Formula::Eventually& eventually, Buffer output) {
        return slide(window_, *signals_[eventually.operand], eventually.within, any, output);
    }

    Result evaluate(const Formula::Always& always, Buffer output) {
        return slide(window_, *signals_[always.operand], always.within, all, output);
    }

    Result evaluate(const Formula::Until& until, Buffer output) {
        const auto pair = [](const Lanes& left, const Lanes& right) {
            return Stretch{left, right};
        };
        const auto join = [](const Stretch& early, const Stretch& late) {
            return Stretch{early.left_throughout & late.left_throughout,
                           early.right_in_time | (early.left_throughout & late.right_in_time)};
        };
        const auto& left = *signals_[until.left];
        merge(left, *signals_[until.right], pair, stretches_);
        slide(until_window_, stretches_, until.within, join, windows_);
        if (until.within.from == 0) {
            return transform(
                windows_, [](const Stretch& window) { return window.right_in_time; }, output);
        }

        // The left side must also hold in the rows before the window.
        const auto opens_after = [&](Row row) {
            return std::min(row, clock_.first_reaching(row + 1, until.within.from));
        };
        window_.fold(left, last_row_, std::identity{}, opens_after, all, lead_in_);
        const auto both = [](const Lanes& early, const Stretch& window) -> Lanes {
            return early & window.right_in_time;
        };
        return merge(lead_in_, windows_, both, output);
    }

    template <class Value, class Combine>
    const Signal<Value>& slide(SlidingWindow<Value>& window, const Signal<Value>& input,
                               Window within, Combine combine, Signal<Value>& output) const {
        const auto reach = [this](double span) {
            return [this, span](Row row) { return clock_.first_reaching(row, span); };
        };
        window.fold(input, last_row_, reach(within.from), reach(within.to), combine, output);
        return output;
    }

    template <class Value, class Function>
    static Result transform(const Signal<Value>& input, Function function, Buffer output) {
        output.reset(function(input.value(0)));
        for (std::size_t piece = 1; piece < input.size(); ++piece) {
            output.set(input.start(piece), function(input.value(piece)));
        }
        return output;
    }

    template <class Right, class Value, class Combine>
    static const Signal<Value>& merge(Result left, const Signal<Right>& right, Combine combine,
                                      Signal<Value>& output) {
        output.reset(combine(left.value(0), right.value(0)));
        for (std::size_t i = 0, j = 0;;) {
            const Row row = std::min(left.end(i), right.end(j));
            if (row == Signal<Lanes>::never) return output;
            if (left.end(i) == row) ++i;
            if (right.end(j) == row) ++j;
            output.set(row, combine(left.value(i), right.value(j)));
        }
    }

    static constexpr auto all = [](const Lanes& a, const Lanes& b) -> Lanes { return a & b; };
    static constexpr auto any = [](const Lanes& a, const Lanes& b) -> Lanes { return a | b; };

    Formula formula_;
    Clock clock_;
    std::vector<Demand> demands_;
    std::vector<Signal<Lanes>> buffers_;
    std::vector<const Signal<Lanes>*> signals_;
    std::span<const Signal<Lanes>> comparisons_;
    Row last_row_ = 0;  ///< of the node in hand
    SlidingWindow<Lanes> window_;
    SlidingWindow<Stretch> until_window_;
    Signal<Stretch> stretches_;
    Signal<Stretch> windows_;
    Signal<Lanes> lead_in_;
};

}  // namespace tutti
