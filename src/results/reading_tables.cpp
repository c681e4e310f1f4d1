#include "tutti/results/reading_tables.hpp"

#include <fmt/core.h>

#include "tutti/core/text.hpp"

namespace tutti {
namespace {

constexpr std::size_t most_papers = 100'000;
constexpr std::size_t most_events = 20'000;

ResultTable count_table(std::string name, std::string header,
                        const std::map<std::string, std::uint64_t>& counts) {
    ResultTable table{std::move(name)};
    const auto rows = ranked(counts);
    table.add(std::move(header), rows, [](const auto& row) { return row.first; });
    table.add("events", rows, [](const auto& row) { return row.second; });
    return table;
}

}  // namespace

std::vector<std::pair<std::string, std::uint64_t>> ranked(
    const std::map<std::string, std::uint64_t>& counts) {
    std::vector<std::pair<std::string, std::uint64_t>> rows(counts.begin(), counts.end());
    std::ranges::stable_sort(rows, std::greater{}, [](const auto& row) { return row.second; });
    return rows;
}

void ReadingTally::add(const PaperRow& paper, const std::vector<MentionRow>& found) {
    if (!paper.fault.empty()) {
        if (++failed <= most_papers) failures.push_back(paper);
        return;
    }
    if (!paper.is_selected) {
        ++unselected;
        return;
    }
    if (++documents <= most_papers) papers_.emplace_back(paper, found.size());
    sentences += paper.sentences;
    statements += paper.statements;
    for (const auto& event : found) {
        ++events_by_type[event.type];
        ++events_by_rule_[event.rule];
        if (++events <= most_events) events_.emplace_back(paper.paper, event);
    }
}

std::string ReadingTally::answer() const {
    auto text = fmt::format("Found {} in {} of {}", counted(events, "event"),
                            counted(sentences, "sentence"), counted(documents, "paper"));
    text +=
        statements == 0 ? "." : fmt::format("; they make {}.", counted(statements, "statement"));
    if (unselected > 0) {
        text += fmt::format(" The query left out {}.", counted(unselected, "paper"));
    }
    if (failed > 0) text += fmt::format(" {} could not be read.", counted(failed, "paper"));
    return text;
}

Results ReadingTally::results(Provenance provenance) const {
    ResultTable papers{"papers"};
    papers.add("paper", papers_, [](const auto& row) { return row.first.paper; });
    papers.add("pmid", papers_, [](const auto& row) { return row.first.pmid; });
    papers.add("pmcid", papers_, [](const auto& row) { return row.first.pmcid; });
    papers.add("file", papers_, [](const auto& row) { return row.first.file; });
    papers.add("sentences", papers_, [](const auto& row) { return row.first.sentences; });
    papers.add("entities", papers_, [](const auto& row) { return row.first.entities; });
    papers.add("events", papers_, [](const auto& row) { return row.second; });
    papers.add("statements", papers_, [](const auto& row) { return row.first.statements; });

    ResultTable faults{"failures"};
    faults.add("file", failures, [](const PaperRow& row) { return row.file; });
    faults.add("reason", failures, [](const PaperRow& row) { return row.fault; });

    ResultTable mentions{"event_mentions"};
    mentions.add("paper", events_, [](const auto& row) { return row.first; });
    mentions.add("type", events_, [](const auto& row) { return row.second.type; });
    mentions.add("event", events_, [](const auto& row) { return row.second.event; });
    mentions.add("negated", events_, [](const auto& row) { return row.second.is_negated; });
    mentions.add("hypothesis", events_, [](const auto& row) { return row.second.is_hypothesis; });
    mentions.add("rule", events_, [](const auto& row) { return row.second.rule; });
    mentions.add("sentence", events_, [](const auto& row) { return row.second.sentence; });

    return {.provenance = std::move(provenance),
            .tables = {std::move(papers), std::move(faults),
                       count_table("event_types", "type", events_by_type),
                       count_table("event_rules", "rule", events_by_rule_), std::move(mentions)},
            .answer = answer()};
}

}  // namespace tutti
