#include "features/read/tables.hpp"

#include <fmt/core.h>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "base/table/input_file.hpp"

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

/// "3 duplicate, 1 retracted".
std::string listed(const std::map<std::string, std::uint64_t>& counts) {
    return joined(mapped(ranked(counts),
                         [](const auto& row) { return with_commas(row.second) + ' ' + row.first; }),
                  ", ");
}

}  // namespace

std::vector<std::pair<std::string, std::uint64_t>> ranked(
    const std::map<std::string, std::uint64_t>& counts) {
    std::vector<std::pair<std::string, std::uint64_t>> rows(counts.begin(), counts.end());
    std::ranges::stable_sort(rows, std::greater{}, [](const auto& row) { return row.second; });
    return rows;
}

void ReadingTally::add(const PaperRow& paper, const std::vector<MentionRow>& found) {
    if (paper.is_passed_over) {
        const auto ending = format_ending(paper.file);
        ++other_files_by_ending[ending.empty() ? "without an ending" : ending];
        if (left_out_rows_.size() < most_papers) {
            left_out_rows_.push_back({"", paper.file, "not named like a paper"});
        }
        return;
    }
    if (!paper.fault.empty()) {
        if (++failed <= most_papers) failures.push_back(paper);
        return;
    }
    if (!paper.is_selected) {
        ++unselected;
        return;
    }
    if (++documents <= most_papers) papers_.emplace_back(paper, found.size());
    for (const auto& part : paper.omissions) ++papers_by_omission[part];
    if (paper.is_mostly_skipped && mostly_skipped_++ == 0) first_mostly_skipped_ = paper.file;
    sentences += paper.sentences;
    statements += paper.statements;
    for (const auto& event : found) {
        ++events_by_type[event.type];
        ++events_by_rule_[event.rule];
        if (++events <= most_events) events_.emplace_back(paper.paper, event);
    }
}

void ReadingTally::leave_out(const PaperRow& paper, const std::string& reason) {
    ++left_out[reason];
    if (left_out_rows_.size() < most_papers) {
        left_out_rows_.push_back({paper.paper, paper.file, reason});
    }
}

std::vector<std::string> ReadingTally::warnings() const {
    std::vector<std::string> all;
    if (!other_files_by_ending.empty()) {
        all.push_back(fmt::format(
            "left out files that are not named like papers ({}); left_out.tsv lists them. Papers "
            "end in .nxml, .xml, .txt or .nbib; PDF, PubTator, BioC and CSV are not read",
            shortened(listed(other_files_by_ending), 200)));
    }
    if (mostly_skipped_ > 0) {
        all.push_back(fmt::format(
            "most of the text of {}, such as {}, was skipped as methods or references; if a "
            "heading was missed, add --all-sections",
            counted(mostly_skipped_, "paper"), first_mostly_skipped_));
    }
    if (events > most_events) {
        all.push_back(fmt::format("event_mentions.tsv and the report list only the first {} of {}",
                                  with_commas(most_events), counted(events, "event")));
    }
    if (documents > most_papers) {
        all.push_back(fmt::format("papers.tsv and the report list only the first {} of {}",
                                  with_commas(most_papers), counted(documents, "paper")));
    }
    return all;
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
    if (!left_out.empty()) text += fmt::format(" Records left out: {}.", listed(left_out));
    if (!papers_by_omission.empty()) {
        const auto parts = mapped(ranked(papers_by_omission), [](const auto& part) {
            return fmt::format("{} in {}", part.first, counted(part.second, "paper"));
        });
        text += fmt::format(" Parts skipped: {}.", joined(parts, ", "));
    }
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
    papers.add("skipped", papers_,
               [](const auto& row) { return joined(row.first.omissions, ", "); });

    ResultTable omitted{"left_out"};
    omitted.add("paper", left_out_rows_, [](const LeftOut& row) { return row.paper; });
    omitted.add("file", left_out_rows_, [](const LeftOut& row) { return row.file; });
    omitted.add("reason", left_out_rows_, [](const LeftOut& row) { return row.reason; });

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
            .tables = {std::move(papers), std::move(faults), std::move(omitted),
                       count_table("event_types", "type", events_by_type),
                       count_table("event_rules", "rule", events_by_rule_), std::move(mentions)},
            .answer = answer()};
}

}  // namespace tutti
