#include "features/mutex/exclusive_groups.hpp"

#include <algorithm>
#include <numeric>

#include "base/parallel/ordered_map.hpp"
#include "base/parallel/shared.hpp"
#include "features/mutex/corrected_search.hpp"
#include "features/mutex/selection.hpp"

namespace tutti::discovery {
namespace {

/// Members of groups that score below this are taken as real, and random runs leave them be.
constexpr double real_score = 0.01;

struct DrawJob {
    static constexpr std::string_view name = "mutex draws";
    using Unit = DrawRange;
    using Result = Draws;

    Shared<Cohort> cohort;
    MutexSettings options;

    Draws operator()(const DrawRange& range) const {
        GroupSearch search(*cohort, cohort->rows);
        return draw(*cohort, search, options, 0, range);
    }
    void fields(auto&& visit) { visit(cohort, options); }
};

struct RandomRunJob {
    static constexpr std::string_view name = "mutex random runs";
    using Unit = std::size_t;  ///< from 1
    using Result = std::vector<double>;

    Shared<Cohort> cohort;
    MutexSettings options;
    std::vector<Draws> kept;  ///< by gene: all draws of those that are left be, none of the others

    Result operator()(std::size_t run) const {
        auto rows = cohort->rows;
        std::vector nulls(cohort->genes(), NullDistribution(options.permutations));
        std::vector<Gene> seeds;
        for (Gene gene = 0; gene < cohort->genes(); ++gene) {
            nulls[gene].add(kept[gene]);
            if (!kept[gene].empty()) continue;
            cohort->shuffle(gene,
                            RandomStream({options.seed, 0, run}, RandomStream::Use::order, 0, gene),
                            rows[gene]);
            seeds.push_back(gene);
        }
        GroupSearch search(*cohort, rows);
        const auto draw_here = [&](const std::vector<DrawRange>& ranges) {
            return mapped(ranges, [&](DrawRange range) {
                return draw(*cohort, search, options, run, range);
            });
        };
        return mapped(
            corrected_groups(*cohort, search, nulls, seeds, options.max_group_size, draw_here),
            std::mem_fn(&Group::score));
    }
    void fields(auto&& visit) { visit(cohort, options, kept); }
};

std::vector<Draws> draws_of_real_members(const std::vector<Group>& groups,
                                         const std::vector<NullDistribution>& nulls,
                                         OrderedMap<DrawJob>& draw_many) {
    std::vector<Draws> kept(nulls.size());
    std::vector<DrawRange> rest;
    for (const auto& group : groups) {
        for (const auto& member : group.members) {
            auto& own = kept[member.gene];
            if (group.score >= real_score || !own.empty()) continue;
            own = nulls[member.gene].draws();
            rest.push_back({member.gene, static_cast<std::uint32_t>(own.size()),
                            static_cast<std::uint32_t>(draw_many.job().options.permutations)});
        }
    }
    const auto made = draw_many(rest);
    for (std::size_t i = 0; i < rest.size(); ++i) append(kept[rest[i].gene], made[i]);
    return kept;
}

}  // namespace

MutexResult find_exclusive_groups(Workers& workers, const Alterations& alterations,
                                  const GeneNetwork* network, const MutexSettings& options) {
    const Shared<Cohort> cohort{std::make_shared<Cohort>(alterations, network)};
    GroupSearch search(*cohort, cohort->rows);
    std::vector nulls(cohort->genes(), NullDistribution(options.permutations));
    std::vector<Gene> seeds(cohort->genes());
    std::iota(seeds.begin(), seeds.end(), 0);
    OrderedMap draw_many(workers, DrawJob{cohort, options});
    workers.progress().begin("permutations");
    MutexResult result{cohort->genes(),
                       corrected_groups(*cohort, search, nulls, seeds, options.max_group_size,
                                        std::ref(draw_many))};

    RandomRuns chance{options.random_runs};
    if (options.random_runs > 0) {
        OrderedMap random_runs(
            workers,
            RandomRunJob{cohort, options, draws_of_real_members(result.groups, nulls, draw_many)});
        workers.progress().begin("random runs");
        const auto runs = mapped(indices(options.random_runs), [](std::size_t i) { return i + 1; });
        for (const auto& scores : random_runs(runs)) append(chance.scores, scores);
        const auto shuffled = std::ranges::count_if(random_runs.job().kept, &Draws::empty);
        chance.shuffled_share =
            static_cast<double>(shuffled) / static_cast<double>(cohort->genes());
    }
    select_groups(result, std::move(chance), options);
    if (network != nullptr) join_modules(result, *cohort, *network);
    for (auto& group : result.groups) {
        for (auto& member : group.members) member.gene = cohort->original_genes[member.gene];
    }
    return result;
}

std::vector<Inspection> inspect(const Alterations& alterations, const GeneNetwork* network,
                                const std::vector<std::vector<Gene>>& groups) {
    const Cohort cohort(alterations, network);
    GroupSearch search(cohort, cohort.rows);
    return mapped(groups, [&](const std::vector<Gene>& members) {
        search.start(rank_in(cohort.original_genes, members.front()));
        for (const auto gene : std::span(members).subspan(1)) {
            search.add(rank_in(cohort.original_genes, gene));
        }
        Inspection found{
            mapped(indices(members.size()), [&](std::size_t m) { return search.p_of(m); }), {}};
        for (const auto gene : search.neighbours()) {
            if (search.adds_a_sample(gene)) found.candidates.push_back(cohort.original_genes[gene]);
        }
        return found;
    });
}

std::vector<JobKind> mutex_job_kinds() {
    return {OrderedMap<DrawJob>::kind(), OrderedMap<RandomRunJob>::kind()};
}

}  // namespace tutti::discovery
