#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tutti/results/results.hpp"

namespace tutti {

struct PaperRow {
    std::string paper{};
    std::string file{};
    std::string pmid{};
    std::string pmcid{};
    std::string fault{};  ///< empty unless it failed
    bool is_selected = true;
    std::uint64_t sentences = 0;
    std::uint64_t entities = 0;
    std::uint64_t statements = 0;

    void fields(auto&& visit) {
        visit(paper, file, pmid, pmcid, fault, is_selected, sentences, entities, statements);
    }
};

struct MentionRow {
    std::string type;
    std::string event;
    std::string rule;
    bool is_negated = false;
    bool is_hypothesis = false;
    std::string sentence{};

    void fields(auto&& visit) { visit(type, event, rule, is_negated, is_hypothesis, sentence); }
};

/// Counts all of a sweep, and keeps as many of its rows as a person could use.
class ReadingTally {
public:
    std::uint64_t documents = 0;  ///< that were read
    std::uint64_t failed = 0;
    std::uint64_t unselected = 0;
    std::uint64_t sentences = 0;
    std::uint64_t events = 0;
    std::uint64_t statements = 0;
    std::map<std::string, std::uint64_t> events_by_type;
    std::vector<PaperRow> failures;

    void add(const PaperRow& paper, const std::vector<MentionRow>& found);

    std::string answer() const;
    Results results(Provenance provenance) const;

private:
    std::map<std::string, std::uint64_t> events_by_rule_;
    std::vector<std::pair<PaperRow, std::size_t>> papers_;    ///< with its number of events
    std::vector<std::pair<std::string, MentionRow>> events_;  ///< with its paper
};

/// The commonest first.
std::vector<std::pair<std::string, std::uint64_t>> ranked(
    const std::map<std::string, std::uint64_t>& counts);

}  // namespace tutti
