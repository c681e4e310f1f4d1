#include <fmt/core.h>

#include <cmath>

#include "base/core/text.hpp"
#include "base/statistics/tails.hpp"
#include "features/codependency/tables.hpp"

namespace tutti {
namespace {

using namespace discovery;

std::string finders(const std::array<bool, 3>& significant) {
    constexpr std::array names{"Bonferroni", "BH", "BY"};
    std::vector<std::string> found;
    for (std::size_t c = 0; c < names.size(); ++c) {
        if (significant[c]) found.emplace_back(names[c]);
    }
    return joined(found, ", ");
}

ResultTable pair_table(const Codependency& found) {
    const auto& pairs = found.pairs;
    ResultTable table{"pairs"};
    table.add("a", pairs, [&](const GenePair& pair) { return found.genes[pair.a]; });
    table.add("b", pairs, [&](const GenePair& pair) { return found.genes[pair.b]; });
    for (std::size_t s = 0; !pairs.empty() && s < pairs.front().screens.size(); ++s) {
        table.add(fmt::format("n_{}", s + 1), pairs,
                  [&](const GenePair& pair) { return pair.screens[s].lines; });
        table.add(fmt::format("r_{}", s + 1), pairs,
                  [&](const GenePair& pair) { return pair.screens[s].r; });
    }
    table.add("z", pairs, [](const GenePair& pair) { return pair.z; });
    table.add("ln_p", pairs, [](const GenePair& pair) { return ln_p_of_z(pair.z); });
    table.add("explanations", pairs, explanations_of);
    table.add("significant", pairs, [](const GenePair& pair) { return finders(pair.significant); });
    table.add("significant_with_prior", pairs,
              [](const GenePair& pair) { return finders(pair.significant_with_prior); });
    return table;
}

ResultTable correction_table(const Codependency& found) {
    const auto rows = indices(found.corrections.size());
    const auto& outcomes = found.corrections;
    ResultTable table{"corrections"};
    table.add("correction", rows, [](std::size_t c) { return correction_names[c]; });
    table.add("tests", rows, [&](std::size_t /*c*/) { return found.tests; });
    table.add("significant", outcomes, [](const auto& one) { return one.among_all.count; });
    table.add("least_z", outcomes, [](const auto& one) { return z_of_ln_p(one.among_all.ln_p); });
    table.add("tests_with_prior", rows, [&](std::size_t /*c*/) { return found.stated_tests; });
    table.add("significant_with_prior", outcomes,
              [](const auto& one) { return one.with_prior.count; });
    table.add("least_z_with_prior", outcomes,
              [](const auto& one) { return z_of_ln_p(one.with_prior.ln_p); });
    table.add("only_with_prior", outcomes, [](const auto& one) { return one.only_with_prior; });
    return table;
}

ResultTable bin_table(const std::vector<ZBin>& bins) {
    auto rows = indices(bins.size());
    std::erase_if(rows, [&](std::size_t i) { return bins[i].pairs == 0; });
    ResultTable table{"explained"};
    table.add("z_low", rows, [](std::size_t i) { return z_bin_width * static_cast<double>(i); });
    table.add("z_high", rows,
              [](std::size_t i) { return z_bin_width * static_cast<double>(i + 1); });
    table.add("pairs", rows, [&](std::size_t i) { return bins[i].pairs; });
    constexpr std::array names{"direct",    "family",       "parent_link",
                               "explained", "by_databases", "by_shuffled"};
    for (std::size_t reason = 0; reason < names.size(); ++reason) {
        table.add(names[reason], rows, [&](std::size_t i) { return bins[i].explained[reason]; });
    }
    for (const auto reason : {Reason::any, Reason::by_databases, Reason::by_chance}) {
        const auto place = static_cast<std::size_t>(reason);
        table.add(fmt::format("share_{}", names[place]), rows, [&](std::size_t i) {
            return static_cast<double>(bins[i].explained[place]) /
                   static_cast<double>(bins[i].pairs);
        });
    }
    return table;
}

}  // namespace

std::string explanations_of(const GenePair& pair) {
    std::vector<std::string> names;
    for (const auto& [reason, name] : {std::pair{Reason::direct, "direct"},
                                       {Reason::family, "family"},
                                       {Reason::parent, "parent link"}}) {
        if ((pair.reasons & flag_of(reason)) != 0) names.emplace_back(name);
    }
    return joined(names, ", ");
}

Results codependency_results(Provenance provenance, const Codependency& found) {
    return {std::move(provenance),
            {correction_table(found), bin_table(found.bins), pair_table(found)}};
}

}  // namespace tutti
