#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "bltl/monitor.hpp"
#include "engine/protocol.hpp"

namespace tutti {

/// What a kernel runs and judges. A run is as long as the formulas need.
struct Experiment {
    Protocol protocol;
    std::vector<Formula> formulas;
    Scope scope = Scope::upstream_of_watched;

    Row steps() const;
    /// The formulas' comparisons, one after another.
    std::vector<Comparison> observations() const;
    /// The elements that they read.
    std::vector<std::size_t> watched() const;
};

/// What one run showed. A kernel fills in the signals, and `judge` derives the verdicts.
template <class Lanes>
class Outcome {
public:
    std::vector<Signal<Lanes>> signals;  ///< one for each observation
    std::vector<Lanes> verdicts;         ///< one for each formula

    explicit Outcome(const Experiment& experiment)
        : signals(experiment.observations().size()), verdicts(experiment.formulas.size()) {
        std::size_t observations = 0;
        for (const auto& formula : experiment.formulas) {
            monitors_.emplace_back(formula);
            first_signals_.push_back(observations);
            observations += formula.comparisons.size();
        }
    }

    void judge() {
        for (std::size_t i = 0; i < monitors_.size(); ++i) {
            verdicts[i] = monitors_[i].judge(std::span(signals).subspan(first_signals_[i]));
        }
    }

private:
    std::vector<Monitor<Lanes>> monitors_;
    std::vector<std::size_t> first_signals_;
};

}  // namespace tutti
