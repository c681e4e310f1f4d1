#include <algorithm>

#include "base/core/text.hpp"
#include "features/mutex/tables.hpp"

namespace tutti {
namespace {

using namespace discovery;

/// One of a run's groups, cutoffs, members or edges.
template <class Item>
struct RunRow {
    const MutexRun* run;
    std::size_t group;
    const Item* item;
};

template <class Item>
ResultTable table_by_run(std::string name, const std::vector<RunRow<Item>>& rows,
                         const char* number) {
    ResultTable table{std::move(name)};
    table.add("network", rows, [](const auto& row) { return row.run->name; });
    if (number != nullptr) table.add(number, rows, [](const auto& row) { return row.group + 1; });
    return table;
}

/// The items that `items_of` gives for each reported group.
template <class Item>
std::vector<RunRow<Item>> of_modules(const std::vector<MutexRun>& runs, const auto& items_of) {
    std::vector<RunRow<Item>> rows;
    for (const auto& run : runs) {
        for (const auto& module : run.result.modules) {
            for (const auto& item : items_of(run, module)) {
                rows.push_back({&run, module.group, &item});
            }
        }
    }
    return rows;
}

template <class Item>
std::vector<RunRow<Item>> of_runs(const std::vector<MutexRun>& runs,
                                  std::vector<Item> MutexResult::*list) {
    std::vector<RunRow<Item>> rows;
    for (const auto& run : runs) {
        const auto& items = run.result.*list;
        for (std::size_t i = 0; i < items.size(); ++i) rows.push_back({&run, i, &items[i]});
    }
    return rows;
}

ResultTable group_table(const Alterations& alterations, const std::vector<MutexRun>& runs) {
    const auto rows = of_runs(runs, &MutexResult::groups);
    auto table = table_by_run("groups", rows, "group");
    table.add("score", rows, [](const auto& row) { return row.item->score; });
    table.add("q", rows, [](const auto& row) { return row.item->q.value_or(no_number); });
    table.add("raw_score", rows, [](const auto& row) { return row.item->raw_score; });
    table.add("coverage", rows, [](const auto& row) { return row.item->coverage; });
    table.add("selected", rows,
              [](const auto& row) { return row.group < row.run->result.selected; });
    table.add("members", rows,
              [&](const auto& row) { return joined(names_of(*row.item, alterations), ", "); });
    return table;
}

ResultTable module_table(const Alterations& alterations, const std::vector<MutexRun>& runs) {
    const auto rows = of_modules<Module>(
        runs, [](const MutexRun& /*run*/, const Module& module) { return std::span(&module, 1); });
    const auto group = [](const auto& row) -> const Group& {
        return row.run->result.groups[row.group];
    };
    auto table = table_by_run("reported_groups", rows, "group");
    table.add("score", rows, [&](const auto& row) { return group(row).score; });
    table.add("coverage", rows, [&](const auto& row) { return group(row).coverage; });
    table.add("members", rows,
              [&](const auto& row) { return joined(names_of(group(row), alterations), ", "); });
    table.add("targets", rows, [](const auto& row) { return joined(row.item->targets, ", "); });
    return table;
}

ResultTable oncoprint_table(const Alterations& alterations, const std::vector<MutexRun>& runs) {
    const auto rows = of_modules<Member>(runs, [](const MutexRun& run, const Module& module) {
        return std::span(run.result.groups[module.group].members);
    });
    const auto gene = [&](const auto& row) -> const AlteredGene& {
        return alterations.genes[row.item->gene];
    };
    auto table = table_by_run("oncoprint", rows, "group");
    table.add("gene", rows, [&](const auto& row) { return gene(row).name; });
    table.add("altered", rows, [&](const auto& row) { return gene(row).altered(); });
    table.add("raw_p", rows, [](const auto& row) { return row.item->raw_p; });
    table.add("corrected_p", rows, [](const auto& row) { return row.item->corrected_p; });
    table.add("alterations", rows, [&](const auto& row) {
        std::string letters;
        for (const auto code : gene(row).codes) letters += std::string_view(".MADBE")[code];
        return letters;
    });
    return table;
}

ResultTable edge_table(const std::vector<MutexRun>& runs) {
    const auto rows = of_modules<Interaction>(
        runs,
        [](const MutexRun& /*run*/, const Module& module) { return std::span(module.edges); });
    auto table = table_by_run("group_edges", rows, "group");
    table.add("source", rows,
              [](const auto& row) { return row.run->network->names[row.item->source]; });
    table.add("target", rows,
              [](const auto& row) { return row.run->network->names[row.item->target]; });
    table.add("curated", rows, [](const auto& row) { return row.item->is_curated; });
    table.add("mentions", rows, [](const auto& row) { return row.item->mentions; });
    return table;
}

ResultTable guide_table(const std::vector<MutexRun>& runs) {
    const auto rows = of_runs(runs, &MutexResult::guide);
    const auto false_ones = [](const auto& row) {
        return static_cast<double>(row.item->groups) * row.item->fdr;
    };
    auto table = table_by_run("fdr_guide", rows, nullptr);
    table.add("fdr", rows, [](const auto& row) { return row.item->fdr; });
    table.add("score", rows, [](const auto& row) {
        return row.item->groups == 0 ? no_number
                                     : row.run->result.groups[row.item->groups - 1].score;
    });
    table.add("groups", rows, [](const auto& row) { return row.item->groups; });
    table.add("expected_true", rows, [&](const auto& row) {
        return static_cast<double>(row.item->groups) - false_ones(row);
    });
    table.add("expected_false", rows, false_ones);
    return table;
}

ResultTable run_table(const Alterations& alterations, const std::vector<MutexRun>& runs) {
    ResultTable table{"networks"};
    table.add("network", runs, [](const MutexRun& run) { return run.name; });
    table.add("edges", runs,
              [](const MutexRun& run) { return run.network ? run.network->edges.size() : 0; });
    table.add("genes", runs, [](const MutexRun& run) { return run.result.genes; });
    table.add("fdr", runs, [](const MutexRun& run) { return run.result.fdr.value_or(no_number); });
    table.add("reported_groups", runs,
              [](const MutexRun& run) { return run.result.modules.size(); });
    table.add("driver_count", runs,
              [](const MutexRun& run) { return drivers_of(run.result).size(); });
    table.add("drivers", runs, [&](const MutexRun& run) {
        return joined(
            mapped(drivers_of(run.result), [&](Gene gene) { return alterations.genes[gene].name; }),
            ", ");
    });
    return table;
}

/// A row for each sentence behind a read edge in a driver's group, or one without any.
ResultTable driver_table(const Alterations& alterations, const std::vector<MutexRun>& runs) {
    struct Row {
        ReadDriver driver;
        std::string source{};
        std::string target{};
        Citation citation{};
    };
    const auto& first = runs.front();
    std::vector<Row> rows;
    for (const auto& driver : drivers_only_of_first(runs)) {
        const auto before = rows.size();
        for (const auto& edge : driver.module->edges) {
            if (edge.is_curated) continue;
            for (const auto& citation : edge.citations) {
                rows.push_back({driver, first.network->names[edge.source],
                                first.network->names[edge.target], citation});
            }
        }
        if (rows.size() == before) rows.push_back({driver});
    }
    ResultTable table{"read_drivers"};
    table.add("gene", rows,
              [&](const Row& row) { return alterations.genes[row.driver.gene].name; });
    table.add("group", rows, [](const Row& row) { return row.driver.module->group + 1; });
    table.add("source", rows, [](const Row& row) { return row.source; });
    table.add("target", rows, [](const Row& row) { return row.target; });
    table.add("belief", rows,
              [](const Row& row) { return row.citation.belief.value_or(no_number); });
    table.add("paper", rows, [](const Row& row) { return row.citation.paper; });
    table.add("sentence", rows, [](const Row& row) { return row.citation.sentence; });
    return table;
}

}  // namespace

std::vector<std::string> names_of(const Group& group, const Alterations& alterations) {
    return mapped(group.members,
                  [&](const Member& member) { return alterations.genes[member.gene].name; });
}

Results mutex_results(Provenance provenance, const Alterations& alterations,
                      const std::vector<MutexRun>& runs) {
    ResultTable samples{.name = "samples", .has_plain_file = false};
    samples.add("sample", alterations.samples, std::identity{});
    Results results{std::move(provenance),
                    {run_table(alterations, runs), group_table(alterations, runs),
                     module_table(alterations, runs), oncoprint_table(alterations, runs),
                     edge_table(runs), guide_table(runs), samples}};
    if (runs.size() > 1) results.tables.push_back(driver_table(alterations, runs));
    return results;
}

}  // namespace tutti
