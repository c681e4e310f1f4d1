#include "features/mine/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/core/collections.hpp"
#include "base/core/enum_names.hpp"
#include "base/core/text.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

using namespace mining;

constexpr auto label_names =
    enum_names<NodeLabels>({{NodeLabels::kind, "kind"}, {NodeLabels::sbo, "sbo"}});
constexpr auto support_names =
    enum_names<SupportBy>({{SupportBy::graph, "graph"}, {SupportBy::model, "model"}});
constexpr auto keep_names =
    enum_names<Keep>({{Keep::all, "all"}, {Keep::closed, "closed"}, {Keep::maximal, "maximal"}});
constexpr auto strategy_names = enum_names<Strategy>(
    {{Strategy::automatic, "auto"}, {Strategy::lists, "lists"}, {Strategy::levels, "levels"}});
constexpr auto tally_names = enum_names<mining::Tally>(
    {{mining::Tally::embeddings, "embeddings"}, {mining::Tally::distinct, "distinct"}});

std::string motif_choices() {
    return joined({motif_names.begin(), motif_names.end()}, ", ") + " or all";
}

std::vector<Motif> motifs_named(const std::string& text) {
    std::vector<Motif> motifs;
    for (std::size_t i = 0; i < motif_names.size(); ++i) {
        if (is_one_of(text, {motif_names[i], "all"})) motifs.push_back(static_cast<Motif>(i));
    }
    if (motifs.empty()) {
        throw InputError(excerpt(text) + " is not known; choose " + motif_choices());
    }
    return motifs;
}

std::size_t pattern_number(const std::string& text) {
    const auto number = parse_count(text.substr(upper_case(text).starts_with('P') ? 1 : 0));
    if (!number || *number == 0) throw InputError("give a pattern's number, from 1 up");
    return *number;
}

void add_search_options(OptionList& list, MineOptions& arguments) {
    list.text("--min-support", "N", arguments.min_support,
              "Graphs that must hold a pattern: a number or a share (default 80%, or 1 with --top)",
              parse_support);
    list.text("--max-support", "N", arguments.max_support,
              "Leave out patterns that more graphs hold", parse_support);
    list.choice("--by", arguments.by, support_names, "What support counts");
    list.choice("--labels", arguments.labels, label_names, "Labels of SBML nodes");
    list.count("--min-edges", arguments.min_edges, 0, unlimited, "Leave out smaller patterns");
    list.count("--max-edges", arguments.max_edges, 0, unlimited, "Seek no patterns with more edges")
        .fallback.clear();
    list.count("--max-nodes", arguments.max_nodes, 1, unlimited, "Seek no patterns with more nodes")
        .fallback.clear();
    list.count("--top", arguments.top, 1, unlimited, "Keep only the most frequent patterns")
        .fallback.clear();
    list.choice("--keep", arguments.keep, keep_names, "Patterns to keep");
    list.choice("--strategy", arguments.strategy, strategy_names, "How support is found");
    list.count("--max-patterns", arguments.max_patterns, 1, unlimited,
               "Stop at this many patterns, and keep them");
    list.count("--max-memory", arguments.max_megabytes, 1, unlimited,
               "Stop when the patterns need this many megabytes, and keep them");
}

void add_query_options(OptionList& list, MineOptions& arguments) {
    list.texts("--query", "FILE", arguments.query_files,
               "Patterns to look up, as DOT or t/v/e lines");
    list.texts("--pattern", "TEXT", arguments.query_texts,
               "A pattern to look up, like 'S,R,S; 0>1:r,1>2:p'");
    list.texts("--motif", "NAME", arguments.motifs, "Motifs to look up: " + motif_choices(),
               motifs_named);
    list.texts("--show", "N", arguments.shown, "Numbers of mined patterns to look up",
               pattern_number);
}

}  // namespace

std::size_t SupportBound::among(std::size_t graphs) const {
    if (!in_millionths_of_percent) return number;
    return std::max<std::size_t>(divide_up(number * graphs, 100'000'000), 1);
}

void add_mine_options(OptionList& list, MineOptions& arguments) {
    list.texts("INPUT", "FILE", arguments.inputs,
               "SBML, DOT, t/v/e lines or logical models: files, folders or archives")
        .required = true;
    add_search_options(list, arguments);
    add_query_options(list, arguments);
    list.count("--features", arguments.features, 0, unlimited,
               "Most frequent patterns to count in each model (default 50 for SBML, else 0)");
    list.choice("--count", arguments.tally, tally_names, "What is counted");
    list.count("--neighbours", arguments.neighbours, 0, unlimited,
               "Similar models to list for each");
    list.count("--examples", arguments.examples, 0, unlimited, "Patterns to show an occurrence of");
    list.count("--dot", arguments.dot, 0, unlimited, "Patterns to write as DOT too");
}

SupportBound parse_support(std::string_view text) {
    text = trim(text);
    if (text.ends_with('%')) {
        const auto share = parse_number(trim(text.substr(0, text.size() - 1)));
        if (share && *share >= 1e-6 && *share <= 100) {
            return {static_cast<std::uint64_t>(std::llround(*share * 1e6)), true};
        }
    } else if (const auto count = parse_count(text); count && *count > 0) {
        return {*count};
    }
    throw InputError(fmt::format(
        "{} does not fit; give a number of graphs from 1 up, or a share like 80%", excerpt(text)));
}

SurveyOptions survey_options(const MineOptions& arguments) {
    SurveyOptions survey{.examples = arguments.examples,
                         .neighbours = arguments.neighbours,
                         .tally = arguments.tally,
                         .shown = mapped(arguments.shown, pattern_number)};
    for (const auto& name : arguments.motifs) append(survey.motifs, motifs_named(name));
    sort_unique(survey.motifs);
    sort_unique(survey.shown);
    return survey;
}

}  // namespace tutti
