#include "features/screen/mutants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/core/text.hpp"
#include "engine/lane_mask.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

constexpr std::size_t most_results = 100'000'000;

std::vector<Mutant> list_mutants(const Study& study, ScreenOrder order) {
    const auto& model = study.family.baseline;
    std::vector<Setting> singles;
    for (std::size_t i = 0; i < model.size(); ++i) {
        singles.push_back({ElementId(i), 0});
        singles.push_back({ElementId(i), static_cast<Level>(model.elements[i].top())});
    }
    auto mutants = mapped(singles, [](const Setting& pin) { return Mutant{{pin}, {}}; });
    if (order == ScreenOrder::single) return mutants;

    // Besides its results, a mutant takes about as much room as twenty more.
    const auto doubles = singles.size() * (singles.size() - 2) / 2;
    if (doubles * (study.properties.size() + 20) > most_results) {
        throw InputError(
            fmt::format("{} are too many for one screen; use --order 1, or fewer properties",
                        counted(doubles, "double mutant")));
    }
    for (const auto& first : singles) {
        for (const auto& second : singles) {
            if (first.element < second.element) mutants.push_back({{first, second}, {}});
        }
    }
    return mutants;
}

}  // namespace

Screen screen(Checker& checker, ScreenOrder order, std::uint64_t runs) {
    Screen result{runs, {}, list_mutants(checker.study(), order)};
    result.wild_type = measure(checker, std::vector<Variant>(1), {runs}).front();
    // Mutants are compared with a wild type that is judged just as they are.
    const RunRange range{first_run_for(Purpose::reporting), runs};
    const auto& properties = checker.study().properties;
    const bool settles = std::ranges::any_of(
        properties, [](const Property& one) { return one.settled.has_value(); });
    const auto reference =
        settles
            ? count_runs(checker, std::vector<Variant>(1), range, Scrutiny::screen).front()
            : mapped(result.wild_type, [](const Measurement& one) { return RunCounts{one.tally}; });

    const auto portion = 8 * lane_count * checker.workers().capacity();
    const auto all_runs = static_cast<double>(runs * result.wild_type.size());
    for (auto rest = std::span(result.mutants); !rest.empty();) {
        checker.workers().progress().begin(fmt::format("screening from mutant {} of {}",
                                                       result.mutants.size() - rest.size() + 1,
                                                       result.mutants.size()));
        const auto mutants = rest.first(std::min(rest.size(), portion));
        rest = rest.subspan(mutants.size());
        const auto variants = mapped(mutants, [](const Mutant& one) {
            return Variant{{}, one.pins};
        });
        const auto counts = count_runs(checker, variants, range, Scrutiny::screen);
        for (std::size_t i = 0; i < mutants.size(); ++i) {
            std::uint64_t distance = 0;
            for (const auto& [tally, open] : counts[i]) {
                const auto wild = reference[mutants[i].successes.size()].tally.successes;
                distance += std::max(tally.successes, wild) - std::min(tally.successes, wild);
                mutants[i].successes.push_back(static_cast<std::uint32_t>(tally.successes));
                mutants[i].unsettled = std::max(mutants[i].unsettled, open.undecided);
            }
            mutants[i].effect = static_cast<double>(distance) / all_runs;
        }
    }

    std::map<Setting, double> single_effects;
    for (auto& mutant : result.mutants) {
        const auto& pins = mutant.pins;
        if (pins.size() == 1) single_effects[pins[0]] = mutant.effect;
        mutant.synergy =
            mutant.effect - std::max(single_effects[pins.front()], single_effects[pins.back()]);
    }
    std::ranges::stable_sort(result.mutants, std::greater{}, &Mutant::effect);
    return result;
}

}  // namespace tutti
