#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <variant>
#include <vector>

#include "tutti/bltl/formula.hpp"
#include "tutti/bltl/signal.hpp"
#include "tutti/bltl/sliding_window.hpp"

namespace tutti {

/// The clock of a simulated run: one unit of time for each row.
struct StepClock {
    /// The first row whose window of the given length holds `row`.
    static Row first_reaching(Row row, double within) {
        return row - std::min(row, static_cast<Row>(within));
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
            signals_[node] =
                &std::visit([&](const auto& form) -> Result { return evaluate(form, buffers_[node]); },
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
        return transform(*signals_[negation.operand], [](const Lanes& a) { return ~a; }, output);
    }

    Result evaluate(const Formula::And& both, Buffer output) {
        return merge(both.left, both.right, all, output);
    }

    Result evaluate(const Formula::Or& either, Buffer output) {
        return merge(either.left, either.right, any, output);
    }

    Result evaluate(const Formula::Eventually& eventually, Buffer output) {
        window_.fold(*signals_[eventually.operand], last_row_, reach(eventually.within), any, output);
        return output;
    }

    Result evaluate(const Formula::Always& always, Buffer output) {
        window_.fold(*signals_[always.operand], last_row_, reach(always.within), all, output);
        return output;
    }

    Result evaluate(const Formula::Until& until, Buffer output) {
        const auto pair = [](const Lanes& left, const Lanes& right) { return Stretch{left, right}; };
        const auto join = [](const Stretch& early, const Stretch& late) {
            return Stretch{early.left_throughout & late.left_throughout,
                           early.right_in_time | (early.left_throughout & late.right_in_time)};
        };
        merge(until.left, until.right, pair, stretches_);
        until_window_.fold(stretches_, last_row_, reach(until.within), join, windows_);
        return transform(windows_, [](const Stretch& window) { return window.right_in_time; }, output);
    }

    auto reach(double within) const {
        return [this, within](Row row) { return clock_.first_reaching(row, within); };
    }

    template <class Value, class Function>
    static Result transform(const Signal<Value>& input, Function function, Buffer output) {
        output.reset(function(input.value(0)));
        for (std::size_t piece = 1; piece < input.size(); ++piece) {
            output.set(input.start(piece), function(input.value(piece)));
        }
        return output;
    }

    template <class Value, class Combine>
    const Signal<Value>& merge(Formula::NodeId left_node, Formula::NodeId right_node,
                               Combine combine, Signal<Value>& output) const {
        const auto& left = *signals_[left_node];
        const auto& right = *signals_[right_node];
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
};

}  // namespace tutti
