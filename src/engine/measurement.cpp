#include "engine/measurement.hpp"

#include <algorithm>

namespace tutti {
namespace {

/// One for each property; absent where it is not tested.
using Tests = std::vector<std::optional<SequentialTest>>;

template <class T>
using ByCandidateAndProperty = std::vector<std::vector<T>>;

/// Wrong at most once in 1,000 times, unless the probability is within 0.01 of the threshold.
Sprt test_for(Threshold threshold) {
    constexpr double odds = 1000;
    constexpr double widest = 0.01;
    const double p = threshold.probability;
    const double margin = p == 0 || p == 1 ? widest : std::min({widest, p / 2, (1 - p) / 2});
    return {{std::max(p - margin, 0.0), std::min(p + margin, 1.0)}, odds};
}

/// Samples in rounds of set sizes until every test has stopped, dropping finished candidates.
ByCandidateAndProperty<TestState> run_tests(Checker& checker, std::span<const Variant> candidates,
                                            const Tests& tests, std::uint64_t first_run) {
    constexpr std::uint64_t largest_round = 1U << 14U;
    ByCandidateAndProperty<TestState> states(candidates.size(),
                                             std::vector<TestState>(tests.size()));
    auto open = indices(candidates.size());
    for (RunRange round{first_run, Verdicts::word_bits};;) {
        std::vector<bool> wanted(tests.size());
        std::erase_if(open, [&](std::size_t candidate) {
            bool finished = true;
            for (std::size_t property = 0; property < tests.size(); ++property) {
                if (!tests[property] || states[candidate][property].conclusion) continue;
                wanted[property] = true;
                finished = false;
            }
            return finished;
        });
        if (open.empty()) return states;

        const auto verdicts =
            checker.judge(mapped(open, [&](std::size_t i) { return candidates[i]; }), round,
                          Scrutiny::report, wanted);
        checker.workers().for_each(open.size(), [&](std::size_t i) {
            for (std::size_t property = 0; property < tests.size(); ++property) {
                const auto& test = tests[property];
                if (test) states[open[i]][property].feed(*test, verdicts, i, property);
            }
        });
        round = {round.first + round.count, std::min(2 * round.count, largest_round)};
    }
}

void record_decision(Measurement& measurement, const Property& property, const TestState& state) {
    if (!state.conclusion) return;
    const bool wants_high =
        !property.threshold || property.threshold->side == Threshold::Side::at_least;
    measurement.accepted = state.conclusion->accepted == wants_high;
    measurement.test_tally = state.tally;
}

Measurement estimate_from(const TestState& state) {
    auto measurement = measurement_of(state.tally, state.open);
    const auto& conclusion = state.conclusion.value();
    measurement.probability = conclusion.estimate.value_or(measurement.probability);
    measurement.interval = conclusion.interval.value_or(measurement.interval);
    return measurement;
}

template <class T, class Function>
std::vector<Measurements> to_measurements(const ByCandidateAndProperty<T>& table,
                                          Function convert) {
    return mapped(table, [&](const std::vector<T>& row) { return mapped(row, convert); });
}

}  // namespace

ByCandidateAndProperty<RunCounts> count_runs(Checker& checker, std::span<const Variant> candidates,
                                             RunRange runs, Scrutiny scrutiny) {
    // Rounds keep memory from growing with the number of runs.
    constexpr std::size_t round_verdicts = 1U << 27U;
    const auto per_run = candidates.size() * checker.study().properties.size();
    const auto round_runs = std::clamp<std::size_t>(round_verdicts / per_run / 64, 1, 4096) * 64;
    ByCandidateAndProperty<RunCounts> counts(
        candidates.size(),
        std::vector(checker.study().properties.size(), RunCounts{{0, runs.count}}));
    for (std::uint64_t done = 0; done < runs.count; done += round_runs) {
        const auto verdicts = checker.judge(
            candidates, {runs.first + done, std::min(round_runs, runs.count - done)}, scrutiny);
        for (std::size_t candidate = 0; candidate < counts.size(); ++candidate) {
            for (std::size_t property = 0; property < counts[candidate].size(); ++property) {
                auto& [tally, open] = counts[candidate][property];
                tally.successes += verdicts.count(candidate, property);
                open.oscillating += verdicts.count(candidate, property, Finding::oscillates);
                open.undecided += verdicts.count(candidate, property, Finding::unsettled);
            }
        }
    }
    return counts;
}

void TestState::feed(const SequentialTest& test, const Verdicts& verdicts, std::size_t candidate,
                     std::size_t property) {
    for (std::size_t run = 0; run < verdicts.runs() && !conclusion; ++run) {
        feed(test, verdicts.holds(candidate, property, run));
        if (verdicts.holds(candidate, property, run, Finding::oscillates)) ++open.oscillating;
        if (verdicts.holds(candidate, property, run, Finding::unsettled)) ++open.undecided;
    }
}

void TestState::feed(const SequentialTest& test, bool success) {
    if (conclusion) return;
    if (success) ++tally.successes;
    ++tally.runs;
    conclusion = conclude(test, tally);
}

Measurement measurement_of(Tally tally, OpenRuns open) {
    Measurement measurement{tally, tally.fraction(), wilson_interval(tally)};
    measurement.open = open;
    measurement.interval.high =
        wilson_interval({tally.successes + open.undecided, tally.runs}).high;
    return measurement;
}

std::vector<Measurements> measure(Checker& checker, std::span<const Variant> candidates,
                                  const Sampling& sampling, Purpose purpose) {
    const auto& properties = checker.study().properties;
    const bool estimator = sampling.test && is_estimator(*sampling.test);
    const auto hypotheses = mapped(properties, [&](const Property& property) -> Tests::value_type {
        if (property.threshold) return test_for(*property.threshold);
        return estimator ? std::nullopt : sampling.test;
    });
    const auto decisions =
        run_tests(checker, candidates, hypotheses, first_run_for(Purpose::deciding));

    std::vector<Measurements> measured;
    const auto first_run = first_run_for(purpose);
    if (sampling.runs || !sampling.test) {
        const RunRange runs{first_run, sampling.runs.value_or(default_runs)};
        measured = to_measurements(
            count_runs(checker, candidates, runs, Scrutiny::report),
            [](const RunCounts& counts) { return measurement_of(counts.tally, counts.open); });
    } else if (estimator) {
        const Tests estimators(properties.size(), sampling.test);
        measured =
            to_measurements(run_tests(checker, candidates, estimators, first_run), estimate_from);
    } else {
        measured = to_measurements(decisions, estimate_from);
    }

    for (std::size_t candidate = 0; candidate < candidates.size(); ++candidate) {
        for (std::size_t i = 0; i < properties.size(); ++i) {
            record_decision(measured[candidate][i], properties[i], decisions[candidate][i]);
        }
    }
    return measured;
}

Measurement measure(const Property& property, const std::vector<std::optional<bool>>& verdicts) {
    const auto count = [&](std::optional<bool> verdict) -> std::uint64_t {
        return std::ranges::count(verdicts, verdict);
    };
    auto measurement =
        measurement_of({count(true), verdicts.size()}, {.undecided = count(std::nullopt)});
    if (property.threshold && measurement.open.undecided == 0) {
        const SequentialTest test = test_for(*property.threshold);
        TestState state;
        for (const auto verdict : verdicts) state.feed(test, verdict == true);
        record_decision(measurement, property, state);
    }
    return measurement;
}

}  // namespace tutti
