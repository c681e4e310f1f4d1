#include "tutti/extend/race.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "tutti/core/collections.hpp"

namespace tutti {
namespace {

struct Heat {
    std::uint64_t runs;  ///< in this heat alone
    std::size_t places;  ///< for challengers
};

constexpr std::array heats{Heat{64, std::numeric_limits<std::size_t>::max()}, Heat{192, 511},
                           Heat{768, 31}, Heat{3072, 2}};

/// After this many runs that all agree, more would hardly change a score.
constexpr std::uint64_t convincing_runs = 256;

/// SPRT looks for a gain of this much in one property's probability, and misses it once in 100.
constexpr double notable_gain = 0.1;
constexpr double gain_odds = 100;

/// In standard errors: how far behind a challenger drops out, and how far ahead the winner must be.
constexpr double dropping_margin = 4;
constexpr double winning_margin = 2;

/// Tests whether a challenger moves one property from the incumbent's probability toward its aim.
struct GainTest {
    std::size_t property;
    bool upward;
    SequentialTest test;
};

struct Entrant {
    Candidate* candidate;
    std::vector<TestState> gains{};
    double variance = 0;  ///< of its average error
};

class Race {
public:
    Race(Checker& checker, double tolerance, Candidate incumbent, std::span<Candidate> challengers)
        : checker_(checker),
          properties_(checker.study().properties),
          tolerance_(tolerance),
          incumbent_(std::move(incumbent)),
          field_{{&incumbent_}} {
        for (auto& challenger : challengers) field_.push_back({&challenger});
        for (auto& entrant : field_) entrant.candidate->tallies.assign(properties_.size(), {});
    }

    /// Advances `next_run` past the runs used.
    Candidate* run(std::uint64_t& next_run) {
        for (const auto& heat : heats) {
            if (field_.size() - 1 > heat.places) field_.resize(heat.places + 1);
            if (field_.size() == 1 || is_settled()) break;
            run_heat({next_run, heat.runs});
            next_run += heat.runs;
            drop_the_hopeless();
        }
        const bool wins = field_.size() > 1 && leads(field_[1], field_[0], winning_margin);
        return wins ? field_[1].candidate : nullptr;
    }

private:
    void run_heat(RunRange runs) {
        const auto verdicts = checker_.judge(
            mapped(field_, [](const Entrant& one) { return Variant{one.candidate->edges}; }), runs);
        if (incumbent_.tallies.front().runs == 0) set_up_gain_tests(verdicts);
        checker_.workers().for_each(field_.size(), [&](std::size_t i) { record(verdicts, i); });
        std::stable_sort(field_.begin() + 1, field_.end(), [](const Entrant& a, const Entrant& b) {
            return a.candidate->objective() < b.candidate->objective();
        });
    }

    void set_up_gain_tests(const Verdicts& verdicts) {
        for (std::size_t i = 0; i < properties_.size(); ++i) {
            const double now = Tally{verdicts.successes(0, i), verdicts.runs()}.fraction();
            const auto aim = aim_of(properties_[i]).value();
            if (aim.distance_to(now) == 0) continue;
            const bool upward = now < aim.low;
            const auto region = upward ? Interval{now, std::min(now + notable_gain, 1.0)}
                                       : Interval{std::max(now - notable_gain, 0.0), now};
            gain_tests_.push_back({i, upward, Sprt(region, gain_odds)});
        }
    }

    void record(const Verdicts& verdicts, std::size_t place) {
        auto& [candidate, gains, variance] = field_[place];
        variance = 0;
        for (std::size_t i = 0; i < properties_.size(); ++i) {
            auto& tally = candidate->tallies[i];
            tally = {tally.successes + verdicts.successes(place, i), tally.runs + verdicts.runs()};
            variance += tally.fraction() * (1 - tally.fraction()) / static_cast<double>(tally.runs);
        }
        variance /= std::pow(properties_.size(), 2);
        candidate->scores =
            scores_of(properties_, mapped(candidate->tallies, measurement_of), tolerance_).value();

        gains.resize(gain_tests_.size());
        bool useless = candidate->cost >= incumbent_.cost;
        for (std::size_t i = 0; i < gains.size(); ++i) {
            const auto& [property, upward, test] = gain_tests_[i];
            gains[i].feed(test, verdicts, place, property);
            useless = useless && gains[i].conclusion && gains[i].conclusion->accepted != upward;
        }
        if (useless) candidate->fate = Fate::no_gain;
    }

    void drop_the_hopeless() {
        const auto drop_if = [&](auto predicate) {
            field_.erase(std::remove_if(field_.begin() + 1, field_.end(), predicate), field_.end());
        };
        drop_if([](const Entrant& entrant) { return entrant.candidate->fate == Fate::no_gain; });
        if (field_.size() == 1) return;
        const Entrant leader = leads(field_[0], field_[1], 0) ? field_[0] : field_[1];
        drop_if([&](const Entrant& entrant) { return leads(leader, entrant, dropping_margin); });
    }

    static bool leads(const Entrant& ahead, const Entrant& behind, double margin) {
        constexpr double rounding = 1e-12;
        return behind.candidate->objective() - ahead.candidate->objective() >
               margin * std::sqrt(ahead.variance + behind.variance) + rounding;
    }

    bool is_settled() const {
        if (incumbent_.tallies.front().runs < convincing_runs) return false;
        if (field_.size() == 2 && leads(field_[1], field_[0], dropping_margin)) return true;
        return std::ranges::all_of(field_, [](const Entrant& one) { return one.variance == 0; });
    }

    Checker& checker_;
    std::span<const Property> properties_;
    double tolerance_;
    Candidate incumbent_;
    std::vector<Entrant> field_;  ///< the incumbent, then the challengers from best to worst
    std::vector<GainTest> gain_tests_;
};

}  // namespace

std::optional<std::size_t> Racetrack::race(const Candidate& incumbent,
                                           std::span<Candidate> challengers) {
    const auto* winner = Race(checker_, tolerance_, incumbent, challengers).run(next_run_);
    if (winner == nullptr) return std::nullopt;
    return winner - challengers.data();
}

}  // namespace tutti
