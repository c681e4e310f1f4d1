#include "features/assemble/tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#include "base/core/text.hpp"
#include "knowledge/edges.hpp"

namespace tutti {
namespace {

using Places = std::vector<std::size_t>;

/// The most believed first, then those with most mentions.
Places ranked(const Assembly& assembly) {
    std::vector<std::tuple<double, std::ptrdiff_t, std::size_t>> ranks;
    for (std::size_t i = 0; i < assembly.facts.size(); ++i) {
        const auto& facts = assembly.facts[i];
        if (facts.is_kept) ranks.emplace_back(-facts.belief, -std::ssize(facts.mentions), i);
    }
    std::ranges::sort(ranks);
    return mapped(ranks, [](const auto& rank) { return std::get<2>(rank); });
}

std::map<std::string_view, std::uint64_t> mentions_by_source(const Unique& facts) {
    std::map<std::string_view, std::uint64_t> counts;
    for (const auto& mention : facts.mentions) ++counts[mention.source()];
    return counts;
}

ResultTable step_table(const AssemblyReport& report, const ByStep<std::string_view>& missing) {
    const auto& counts = report.assembly.counts;
    ByStep<std::uint64_t> entering;
    std::vector<Step> steps;
    auto left = report.raw;
    for (const auto step : all_steps) {
        entering[step] = left;
        left -= counts[step].removed;
        if (report.steps[step] || !missing[step].empty()) steps.push_back(step);
    }
    ResultTable table{"steps"};
    table.add("step", steps, [](Step step) { return name_of(step); });
    table.add("statements_in", steps, [&](Step step) { return entering[step]; });
    table.add("statements_out", steps,
              [&](Step step) { return entering[step] - counts[step].removed; });
    table.add("changed", steps, [&](Step step) { return counts[step].changed; });
    table.add("left_out_for_want_of", steps, [&](Step step) { return missing[step]; });
    return table;
}

ResultTable statement_table(const Assembly& assembly, const Places& order) {
    const auto& facts = assembly.facts;
    ResultTable table{"statements"};
    // As text, since a spreadsheet would round the number.
    table.add("hash", order, [&](std::size_t i) { return std::to_string(facts[i].hash); });
    table.add("type", order, [&](std::size_t i) { return type_name(assembly.statements[i]); });
    table.add("statement", order, [&](std::size_t i) { return describe(assembly.statements[i]); });
    table.add("belief", order, [&](std::size_t i) { return facts[i].belief; });
    table.add("own_belief", order, [&](std::size_t i) { return facts[i].own_belief; });
    table.add("mentions", order, [&](std::size_t i) { return facts[i].mentions.size(); });
    table.add("papers", order, [&](std::size_t i) { return facts[i].papers; });
    table.add("sources", order, [&](std::size_t i) {
        std::string list;
        for (const auto& [source, count] : mentions_by_source(facts[i])) {
            list.append(list.empty() ? "" : ", ")
                .append(source)
                .append(" ")
                .append(std::to_string(count));
        }
        return list;
    });
    table.add("top_level", order, [&](std::size_t i) { return facts[i].is_top_level; });
    return table;
}

ResultTable pair_table(std::string name, const std::string& first, const std::string& second,
                       const Assembly& assembly, const std::vector<StatementPair>& pairs) {
    ResultTable table{std::move(name)};
    table.add(first, pairs,
              [&](const auto& pair) { return std::to_string(assembly.facts[pair.first].hash); });
    table.add(second, pairs,
              [&](const auto& pair) { return std::to_string(assembly.facts[pair.second].hash); });
    return table;
}

/// Those come first in which even the less believed side is well believed.
ResultTable contradiction_table(const Assembly& assembly) {
    const auto belief = [&](std::size_t i) { return assembly.facts[i].belief; };
    auto pairs = assembly.contradictions;
    std::ranges::stable_sort(pairs, {}, [&](const auto& pair) {
        return -std::min(belief(pair.first), belief(pair.second));
    });
    auto table = pair_table("contradictions", "positive", "negative", assembly, pairs);
    for (const auto side : {&StatementPair::first, &StatementPair::second}) {
        const std::string name = side == &StatementPair::first ? "positive" : "negative";
        table.add(name + "_statement", pairs,
                  [&](const auto& pair) { return describe(assembly.statements[pair.*side]); });
        table.add(name + "_belief", pairs, [&](const auto& pair) { return belief(pair.*side); });
    }
    return table;
}

ResultTable edge_table(const Assembly& assembly) {
    struct Row {
        std::tuple<std::string_view, std::string_view, Sign> ends;
        std::size_t statements;
        std::size_t mentions;
        double belief;
    };
    std::vector<Row> all;
    for (std::size_t i = 0; i < assembly.facts.size(); ++i) {
        const auto& facts = assembly.facts[i];
        const std::size_t affirmed = std::ranges::count(facts.mentions, false, &Mention::negated);
        if (!facts.is_kept || (affirmed == 0 && !facts.mentions.empty())) continue;
        for (const auto& [source, target, sign] : edges_of(assembly.statements[i], 0)) {
            if (sign) {
                all.push_back({{source->name, target->name, *sign}, 1, affirmed, facts.belief});
            }
        }
    }
    std::ranges::sort(all, {}, &Row::ends);
    std::vector<Row> rows;
    for (const auto& row : all) {
        if (rows.empty() || rows.back().ends != row.ends) rows.push_back({row.ends, 0, 0, 0});
        ++rows.back().statements;
        rows.back().mentions += row.mentions;
        rows.back().belief = std::max(rows.back().belief, row.belief);
    }
    ResultTable table{"signed_edges"};
    table.add("source", rows, [](const Row& row) { return on_one_line(std::get<0>(row.ends)); });
    table.add("target", rows, [](const Row& row) { return on_one_line(std::get<1>(row.ends)); });
    table.add("sign", rows, [](const Row& row) { return name_of(std::get<2>(row.ends)); });
    table.add("statements", rows, [](const Row& row) { return row.statements; });
    table.add("mentions", rows, [](const Row& row) { return row.mentions; });
    table.add("belief", rows, [](const Row& row) { return row.belief; });
    return table;
}

struct Group {
    std::uint64_t statements = 0;
    std::uint64_t mentions = 0;
    double belief = 0;

    void add(const Unique& facts, std::uint64_t count) {
        ++statements;
        mentions += count;
        belief += facts.belief;
    }
};

template <class Key>
ResultTable group_table(std::string name, std::string header, const std::map<Key, Group>& rows) {
    ResultTable table{.name = std::move(name), .has_plain_file = false};
    table.add(std::move(header), rows, [](const auto& row) { return row.first; });
    table.add("statements", rows, [](const auto& row) { return row.second.statements; });
    table.add("mentions", rows, [](const auto& row) { return row.second.mentions; });
    table.add("mean_belief", rows, [](const auto& row) {
        return row.second.statements == 0
                   ? no_number
                   : row.second.belief / static_cast<double>(row.second.statements);
    });
    return table;
}

std::vector<ResultTable> overview_tables(const Assembly& assembly) {
    constexpr int bins = 20;
    std::map<std::string_view, Group> sources;
    std::map<std::string_view, Group> types;
    std::map<double, Group> beliefs;
    std::map<std::uint64_t, Group> sizes;
    for (int bin = 0; bin < bins; ++bin) beliefs[double(bin) / bins];
    for (std::size_t i = 0; i < assembly.facts.size(); ++i) {
        const auto& facts = assembly.facts[i];
        if (!facts.is_kept) continue;
        const auto count = facts.mentions.size();
        for (const auto& [source, own] : mentions_by_source(facts)) sources[source].add(facts, own);
        types[type_name(assembly.statements[i])].add(facts, count);
        std::prev(beliefs.upper_bound(facts.belief))->second.add(facts, count);
        sizes[std::bit_floor(count)].add(facts, count);
    }
    return {group_table("sources", "source", sources), group_table("types", "type", types),
            group_table("belief_bins", "belief_from", beliefs),
            group_table("mention_bins", "mentions_from", sizes)};
}

ResultTable reason_table(const std::map<std::string, std::uint64_t>& reasons) {
    std::vector<std::pair<std::string, std::uint64_t>> rows(reasons.begin(), reasons.end());
    std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second; });
    rows.resize(std::min<std::size_t>(rows.size(), 100));
    ResultTable table{.name = "rejection_reasons", .has_plain_file = false};
    table.add("reason", rows, [](const auto& row) { return row.first; });
    table.add("records", rows, [](const auto& row) { return row.second; });
    return table;
}

ResultTable name_table(const AmbiguousNames& names) {
    auto rows = mapped(names, [](const auto& entry) { return &entry; });
    std::ranges::stable_sort(rows, std::greater(),
                             [](const auto* row) { return row->second.flagged; });
    ResultTable table{"ambiguous_names"};
    table.add("text", rows, [](const auto* row) { return row->first.first; });
    table.add("taken_as", rows, [](const auto* row) { return row->first.second; });
    table.add("resolved", rows, [](const auto* row) { return row->second.resolved; });
    table.add("flagged", rows, [](const auto* row) { return row->second.flagged; });
    return table;
}

ResultTable fate_table(const std::vector<AssemblyReport::Fate>& fates) {
    using Fate = AssemblyReport::Fate;
    ResultTable table{"fates"};
    table.add("file", fates, [](const Fate& fate) { return fate.file; });
    table.add("line", fates, [](const Fate& fate) { return fate.line; });
    table.add("hash", fates,
              [](const Fate& fate) { return fate.dropped_by ? "" : std::to_string(fate.hash); });
    table.add("dropped_by", fates,
              [](const Fate& fate) { return fate.dropped_by ? name_of(*fate.dropped_by) : ""; });
    return table;
}

ResultTable key_figures(const AssemblyReport& report, const AssemblyTotals& totals) {
    ResultTable table{.name = "key_figures", .has_plain_file = false};
    const auto add = [&](std::string name, auto value) {
        table.add(std::move(name), std::array{value}, std::identity());
    };
    add("raw", report.raw);
    add("rejected", totals.rejected);
    add("unique", totals.unique);
    add("mentions", totals.mentions);
    add("refinements", report.assembly.refinements.size());
    add("top_level", totals.top_level);
    add("contradictions", report.assembly.contradictions.size());
    add("belief_sum", totals.belief_sum);
    add("belief_model", report.belief_model);
    return table;
}

}  // namespace

AssemblyTotals totals_of(const AssemblyReport& report) {
    AssemblyTotals totals;
    for (const auto& [reason, count] : report.rejection_reasons) totals.rejected += count;
    for (const auto& facts : report.assembly.facts) {
        if (!facts.is_kept) continue;
        ++totals.unique;
        totals.top_level += facts.is_top_level ? 1 : 0;
        totals.mentions += facts.mentions.size();
        totals.belief_sum += facts.belief;
    }
    return totals;
}

Results assembly_results(const Provenance& provenance, const AssemblyReport& report,
                         const ByStep<std::string_view>& missing) {
    const auto& assembly = report.assembly;
    const auto totals = totals_of(report);
    Results results{provenance};
    auto& tables = results.tables;
    tables.push_back(key_figures(report, totals));
    tables.push_back(step_table(report, missing));
    tables.push_back(statement_table(assembly, ranked(assembly)));
    tables.push_back(
        pair_table("refinements", "specific", "general", assembly, assembly.refinements));
    tables.push_back(contradiction_table(assembly));
    tables.push_back(edge_table(assembly));
    append(tables, overview_tables(assembly));
    tables.push_back(reason_table(report.rejection_reasons));
    tables.push_back(name_table(report.ambiguous_names));
    if (!report.fates.empty()) tables.push_back(fate_table(report.fates));
    results.answer = fmt::format(
        "{} came to {}, with {} and {}. By the {} belief, about {} of them are correct.",
        counted(report.raw, "raw statement"), counted(totals.unique, "unique one"),
        counted(assembly.refinements.size(), "refinement"),
        counted(assembly.contradictions.size(), "contradiction"), report.belief_model,
        with_commas(std::llround(totals.belief_sum)));
    return results;
}

}  // namespace tutti
