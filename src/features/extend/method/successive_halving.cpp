#include "features/extend/method/successive_halving.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/core/collections.hpp"

namespace tutti {
namespace {

/// A contenders larger than this is first thinned by a few runs each, a portion at a time.
constexpr std::size_t largest_field = 2048;
constexpr std::size_t portion = 32 * 1024;
constexpr std::uint64_t thinning_runs = 12;

struct HalvingRound {
    std::uint64_t runs;
    std::size_t kept_per_place;
};

constexpr std::array halving_rounds{HalvingRound{48, 32}, HalvingRound{208, 3},
                                    HalvingRound{768, 1}};

/// After this many runs that all agree, more would hardly change a score.
constexpr std::uint64_t convincing_runs = 256;

/// SPRT looks for a gain of this much in one property's probability, and misses it once in 100.
constexpr double notable_gain = 0.1;
constexpr double gain_odds = 100;

/// How many standard errors behind the last place a candidate drops out.
constexpr double dropping_margin = 4;

/// Candidates that behave alike in every run would crowd out those that differ.
constexpr int most_alike = 2;

/// Past this many, the log keeps only candidates that got beyond the first full round.
constexpr std::size_t most_logged = 20'000;

}  // namespace

struct SuccessiveHalving::Contender {
    Candidate candidate;
    GainTests tests;
    std::vector<TestState> gains{};
    double variance = 0;  ///< of its average error
};

std::vector<Candidate> SuccessiveHalving::select_best(std::vector<Proposal> proposals,
                                                      std::size_t places) {
    Contenders contenders;
    if (proposals.size() <= largest_field) {
        contenders = enter(proposals);
    } else {
        const auto runs = next_runs(thinning_runs);
        for (std::size_t first = 0; first < proposals.size(); first += portion) {
            auto part = enter(
                std::span(proposals).subspan(first, std::min(portion, proposals.size() - first)));
            run_round(part, runs);
            std::ranges::move(part, std::back_inserter(contenders));
            cut(contenders, largest_field, places);
        }
    }
    for (const auto& round : halving_rounds) {
        const auto settled = [](const Contender& one) {
            return one.variance == 0 && !one.candidate.tallies.empty() &&
                   one.candidate.runs() >= convincing_runs;
        };
        if (std::ranges::all_of(contenders, settled)) break;
        run_round(contenders, next_runs(round.runs));
        cut(contenders, round.kept_per_place * std::max<std::size_t>(places, 4), places);
    }
    cut(contenders, places, places);
    for (const auto& contender : contenders) note(contender.candidate);
    return mapped(contenders, [](const Contender& contender) { return contender.candidate; });
}

std::vector<Candidate> SuccessiveHalving::score(std::vector<Proposal> proposals, std::uint64_t runs,
                                                Scrutiny scrutiny) {
    auto contenders = enter(proposals);
    run_round(contenders, next_runs(runs), scrutiny);
    return mapped(contenders, [](const Contender& contender) { return contender.candidate; });
}

void SuccessiveHalving::note(const Candidate& candidate) {
    ++log_.scored;
    if (log_.candidates.size() < most_logged || candidate.runs() >= convincing_runs) {
        log_.candidates.push_back(candidate);
    }
}

GainTests SuccessiveHalving::gain_tests(const Candidate& parent) const {
    const auto& properties = checker_.study().properties;
    std::vector<GainTest> tests;
    for (std::size_t i = 0; i < properties.size(); ++i) {
        const double now = parent.tallies[i].fraction();
        const auto aim = aim_of(properties[i]).value();
        if (aim.distance_to(now) == 0 || properties[i].weight == 0) continue;
        const bool upward = now < aim.low;
        const auto region = upward ? Interval{now, std::min(now + notable_gain, 1.0)}
                                   : Interval{std::max(now - notable_gain, 0.0), now};
        tests.push_back({i, upward, Sprt(region, gain_odds)});
    }
    return std::make_shared<const std::vector<GainTest>>(std::move(tests));
}

SuccessiveHalving::Contenders SuccessiveHalving::enter(std::span<Proposal> proposals) {
    Contenders contenders;
    for (auto& [edges, cost, origin, gains] : proposals) {
        contenders.push_back({{std::move(edges), std::move(origin), cost}, std::move(gains)});
    }
    return contenders;
}

RunRange SuccessiveHalving::next_runs(std::uint64_t count) {
    next_run_ += count;
    return {next_run_ - count, count};
}

void SuccessiveHalving::run_round(Contenders& contenders, RunRange runs, Scrutiny scrutiny) {
    const auto verdicts = checker_.judge(
        mapped(contenders, [](const Contender& one) { return Variant{one.candidate.edges}; }), runs,
        scrutiny);
    checker_.workers().for_each(contenders.size(),
                                [&](std::size_t i) { record(contenders[i], verdicts, i); });
}

void SuccessiveHalving::record(Contender& contender, const Verdicts& verdicts,
                               std::size_t place) const {
    const auto& properties = checker_.study().properties;
    auto& [candidate, tests, gains, variance] = contender;
    candidate.tallies.resize(properties.size());
    double weights = 0;
    variance = 0;
    for (std::size_t i = 0; i < properties.size(); ++i) {
        auto& tally = candidate.tallies[i];
        tally = {tally.successes + verdicts.count(place, i), tally.runs + verdicts.runs()};
        const double weight = properties[i].weight;
        variance += weight * weight * tally.fraction() * (1 - tally.fraction()) /
                    static_cast<double>(tally.runs);
        weights += weight;
    }
    variance /= weights * weights;
    const auto probabilities =
        mapped(candidate.tallies, [](Tally tally) { return tally.fraction(); });
    candidate.scores = scores_of(properties, probabilities, tolerance_).value();

    // So few runs could not end a test.
    if (!tests || verdicts.runs() <= thinning_runs) return;
    gains.resize(tests->size());
    for (std::size_t i = 0; i < gains.size(); ++i) {
        gains[i].feed((*tests)[i].test, verdicts, place, (*tests)[i].property);
    }
    const auto gains_nothing = [&](std::size_t i) {
        return contender.gains[i].conclusion &&
               contender.gains[i].conclusion->accepted != (*contender.tests)[i].upward;
    };
    if (std::ranges::all_of(indices(gains.size()), gains_nothing)) {
        candidate.status = CandidateStatus::no_gain;
    }
}

void SuccessiveHalving::cut(Contenders& contenders, std::size_t kept, std::size_t places) {
    std::ranges::stable_sort(contenders, {},
                             [](const Contender& one) { return one.candidate.objective(); });
    const double scored_properties = scored_count(checker_.study().properties);
    Contenders survivors;
    std::map<std::vector<std::uint64_t>, int> alike;
    const auto stays = [&](const Contender& contender) {
        const auto& candidate = contender.candidate;
        if (survivors.size() == kept || candidate.status == CandidateStatus::no_gain) return false;
        if (candidate.runs() <= thinning_runs) return true;
        if (survivors.size() >= places) {
            const auto& last = survivors[places - 1];
            const double behind = candidate.objective() - last.candidate.objective();
            const double one_run = 1 / (static_cast<double>(candidate.runs()) * scored_properties);
            if (behind >
                dropping_margin * (std::sqrt(contender.variance + last.variance) + one_run)) {
                return false;
            }
        }
        return ++alike[mapped(candidate.tallies, [](Tally tally) { return tally.successes; })] <=
               most_alike;
    };
    for (auto& contender : contenders) {
        if (stays(contender)) {
            survivors.push_back(std::move(contender));
        } else {
            note(contender.candidate);
        }
    }
    contenders = std::move(survivors);
}

}  // namespace tutti
