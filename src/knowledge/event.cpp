#include "knowledge/event.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "knowledge/paper_id.hpp"

namespace tutti {
namespace {

/// "22,909,821" is one PubMed id, as a spreadsheet shows it.
bool is_grouped_number(const std::vector<std::string_view>& groups) {
    return groups.size() == 3 && groups[0].size() <= 2 && groups[1].size() == 3 &&
           groups[2].size() == 3 && std::ranges::all_of(groups, [](std::string_view group) {
               return std::ranges::all_of(group, is_digit);
           });
}

}  // namespace

void keep_best(std::vector<Citation>& citations) {
    std::ranges::sort(citations, {}, [](const Citation& one) {
        return std::tuple_cat(std::tuple(-one.belief.value_or(-1), one.sentence.empty()),
                              std::tie(one.statement, one.paper, one.sentence, one.source));
    });
    citations.erase(std::unique(citations.begin(), citations.end()), citations.end());
    citations.resize(std::min(citations.size(), most_citations));
}

std::vector<Citation> citations_of(const Event& event) {
    if (!event.citations.empty()) return event.citations;
    std::vector<Citation> citations;
    const bool is_paired = event.papers.size() == 1 && !event.sentences.empty();
    for (const auto& sentence : event.sentences) {
        citations.push_back({"", event.score, "", is_paired ? event.papers[0] : "", sentence});
    }
    for (const auto& paper : event.papers) {
        if (!is_paired) citations.push_back({"", event.score, "", paper, ""});
    }
    return citations;
}

std::vector<std::string> paper_ids(std::string_view list) {
    constexpr std::string_view reach_file_ending = "-CMU-OUT.TSV";
    if (const auto groups = split(list, ",. "); is_grouped_number(groups)) {
        return {joined({groups.begin(), groups.end()}, "")};
    }
    std::vector<std::string> ids;
    // Some tools write the list as Python does, ['PMC1', 'PMC2'].
    for (const auto piece : split(list, ",;[]'\"")) {
        if (means_nothing(piece)) continue;
        auto id = upper_case(piece);
        if (id.ends_with(reach_file_ending)) id.resize(id.size() - reach_file_ending.size());
        ids.push_back(paper_reference(id).id);
    }
    sort_unique(ids);
    return ids;
}

void reverse_events(std::vector<Event>& events) {
    for (auto& event : events) std::swap(event.regulator, event.regulated);
}

}  // namespace tutti
