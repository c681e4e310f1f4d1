#include "features/mutex/selection.hpp"

#include <algorithm>
#include <cmath>

#include "features/mutex/drivers.hpp"

namespace tutti::discovery {
namespace {

std::size_t down_to_last_within(std::span<const double> values, double cutoff) {
    return values.rend() - std::find_if(values.rbegin(), values.rend(),
                                        [&](double value) { return value <= cutoff; });
}

std::vector<Gene> genes_of(const Group& group) {
    auto genes = mapped(group.members, std::mem_fn(&Member::gene));
    std::ranges::sort(genes);
    return genes;
}

std::vector<Module> modules_among(std::span<const Group> groups) {
    const auto sets = mapped(groups, genes_of);
    std::vector<Module> modules;
    for (std::size_t i = 0; i < sets.size(); ++i) {
        const auto hides = [&](const std::vector<Gene>& other) {
            return (other.size() > sets[i].size() || &other < &sets[i]) &&
                   std::ranges::includes(other, sets[i]);
        };
        if (std::ranges::none_of(sets, hides)) modules.push_back({i});
    }
    std::ranges::stable_sort(modules, std::greater{},
                             [&](const Module& one) { return groups[one.group].coverage; });
    return modules;
}

}  // namespace

std::vector<double> q_values(std::span<const double> scores, RandomRuns runs, QValues kind) {
    std::ranges::sort(runs.scores);
    return mapped(indices(scores.size()), [&](std::size_t i) {
        auto as_low = static_cast<double>(std::ranges::upper_bound(runs.scores, scores[i]) -
                                          runs.scores.begin());
        if (kind == QValues::cautious) {
            as_low = (runs.shuffled_share > 0 ? as_low / runs.shuffled_share : 0) + 1;
        }
        return as_low / static_cast<double>(runs.count * (i + 1));
    });
}

std::vector<Cutoff> cutoff_guide(std::span<const double> q) {
    return mapped(indices(50), [&](std::size_t i) {
        const double fdr = static_cast<double>(i + 1) / 100;
        return Cutoff{fdr, down_to_last_within(q, fdr)};
    });
}

Cutoff best_cutoff(std::span<const Cutoff> guide) {
    const auto gain = [](const Cutoff& one) {
        return one.groups * (100 - 2 * std::lround(100 * one.fdr));
    };
    auto best = guide.front();
    for (const auto& one : guide) {
        if (gain(one) >= gain(best)) best = one;
    }
    return gain(best) == 0 ? Cutoff{best.fdr, 0} : best;
}

void select_groups(MutexResult& result, RandomRuns runs, const MutexSettings& options) {
    const auto scores = mapped(result.groups, std::mem_fn(&Group::score));
    result.selected = down_to_last_within(scores, options.max_score.value_or(usual_max_score));
    if (runs.count > 0) {
        const auto q = q_values(scores, std::move(runs), options.q_values);
        for (std::size_t i = 0; i < q.size(); ++i) result.groups[i].q = q[i];
        result.guide = cutoff_guide(q);
        if (options.fdr || !options.max_score) {
            const auto cutoff = options.fdr
                                    ? Cutoff{*options.fdr, down_to_last_within(q, *options.fdr)}
                                    : best_cutoff(result.guide);
            result.fdr = cutoff.fdr;
            result.selected = cutoff.groups;
        }
    }
    result.modules = modules_among(std::span(result.groups).first(result.selected));
}

void join_modules(MutexResult& result, const Cohort& cohort, const GeneNetwork& network) {
    for (auto& module : result.modules) {
        const auto members = genes_of(result.groups[module.group]);
        const auto sources = mapped(members, [&](Gene gene) { return cohort.network_nodes[gene]; });
        const auto is_member = [&](Gene node) { return std::ranges::count(sources, node) > 0; };
        std::vector<Gene> targets;
        for_each_bit(cohort.common_targets(members),
                     [&](std::size_t node) { targets.push_back(cohort.network_nodes[node]); });
        // A member that all reach is itself the meeting point; what lies below it says no more.
        if (std::ranges::any_of(targets, is_member)) std::erase_if(targets, std::not_fn(is_member));
        module.targets = mapped(targets, [&](Gene node) { return network.names[node]; });
        std::ranges::sort(module.targets);
        std::ranges::copy_if(
            network.edges, std::back_inserter(module.edges), [&](const Interaction& edge) {
                return is_member(edge.source) &&
                       (is_member(edge.target) || std::ranges::count(targets, edge.target) > 0);
            });
        std::ranges::sort(module.edges, {}, [&](const Interaction& edge) {
            return std::tie(network.names[edge.source], network.names[edge.target]);
        });
    }
}

std::vector<Gene> drivers_of(const MutexResult& result) {
    std::vector<Gene> genes;
    for (const auto& module : result.modules) append(genes, genes_of(result.groups[module.group]));
    sort_unique(genes);
    return genes;
}

std::vector<ReadDriver> drivers_only_of_first(const std::vector<MutexRun>& runs) {
    std::vector<Gene> taken;
    for (const auto& run : std::span(runs).subspan(1)) append(taken, drivers_of(run.result));
    const auto& first = runs.front().result;
    auto modules = mapped(first.modules, [](const Module& module) { return &module; });
    std::ranges::sort(modules, {}, &Module::group);
    std::vector<ReadDriver> drivers;
    for (const auto* module : modules) {
        for (const auto gene : genes_of(first.groups[module->group])) {
            if (std::ranges::count(taken, gene) > 0) continue;
            drivers.push_back({gene, module});
            taken.push_back(gene);
        }
    }
    return drivers;
}

}  // namespace tutti::discovery
