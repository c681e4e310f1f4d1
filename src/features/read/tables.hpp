#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "output/results.hpp"

namespace tutti {

struct PaperRow {
    std::string paper{};
    std::string stem{};  ///< of the files that are written for it
    std::string file{};
    std::string pmid{};
    std::string pmcid{};
    std::string fault{};                   ///< empty unless it failed
    std::vector<std::string> omissions{};  ///< the kinds of part that were not read
    bool is_mostly_skipped = false;
    bool is_passed_over = false;  ///< a file that is not named like a paper
    bool is_selected = true;
    std::uint64_t sentences = 0;
    std::uint64_t entities = 0;
    std::uint64_t statements = 0;

    void fields(auto&& visit) {
        visit(paper, stem, file, pmid, pmcid, fault, omissions, is_mostly_skipped, is_passed_over,
              is_selected, sentences, entities, statements);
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
    std::map<std::string, std::uint64_t> left_out;  ///< records that do not count, by reason
    std::map<std::string, std::uint64_t> papers_by_omission;
    std::map<std::string, std::uint64_t> other_files_by_ending;

    void add(const PaperRow& paper, const std::vector<MentionRow>& found);
    void leave_out(const PaperRow& paper, const std::string& reason);

    std::string answer() const;
    std::vector<std::string> warnings() const;
    Results results(Provenance provenance) const;

private:
    struct LeftOut {
        std::string paper, file, reason;
    };

    std::vector<LeftOut> left_out_rows_;
    std::uint64_t mostly_skipped_ = 0;
    std::string first_mostly_skipped_;
    std::map<std::string, std::uint64_t> events_by_rule_;
    std::vector<std::pair<PaperRow, std::size_t>> papers_;    ///< with its number of events
    std::vector<std::pair<std::string, MentionRow>> events_;  ///< with its paper
};

/// The commonest first.
std::vector<std::pair<std::string, std::uint64_t>> ranked(
    const std::map<std::string, std::uint64_t>& counts);

}  // namespace tutti
