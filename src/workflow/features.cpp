#include "workflow/features.hpp"

#include <array>
#include <utility>

#include "base/core/text.hpp"

namespace tutti {
namespace {

constexpr auto files_by_command = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"read",
     "papers.tsv left_out.tsv failures.tsv event_mentions.tsv event_rules.tsv event_types.tsv "
     "event_types.svg"},
    {"assemble",
     "statements.jsonl interactions.csv network.sif rejected.tsv statements.tsv signed_edges.tsv "
     "refinements.tsv contradictions.tsv ambiguous_names.tsv fates.tsv steps.tsv steps.svg "
     "beliefs.svg types.svg"},
    {"belief",
     "belief_model.json calibration.tsv calibration.svg curves.tsv curves.svg evaluation.tsv "
     "features.tsv fits.tsv parameters.tsv precision_recall.tsv precision_recall.svg"},
    {"resources", "resources.bundle parts.tsv"},
    {"extend",
     "added_edges.tsv candidates.tsv clusters.tsv cross_validation.tsv edge_evidence.tsv front.tsv "
     "front_models.zip gold_comparison.tsv matched_events.tsv name_matches.tsv "
     "property_results.tsv skipped_events.tsv front.svg network.svg properties.svg "
     "time_courses.svg"},
    {"check", "probabilities.tsv properties.svg"},
    {"simulate", "end_states.tsv time_course.tsv time_course.svg"},
    {"screen", "mutants.tsv wild_type.tsv heat_map.svg"},
    {"mine",
     "patterns.tsv patterns.dot patterns.svg examples.tsv features.tsv key_figures.tsv models.tsv "
     "neighbours.tsv occurrences.tsv queries.tsv queries.svg reaction_classes.tsv skipped.tsv "
     "sizes.svg"},
    {"mutex",
     "groups.tsv groups.svg group_edges.tsv reported_groups.tsv fdr_guide.tsv networks.tsv "
     "oncoprint.tsv oncoprint.svg read_drivers.tsv merged_network.sif"},
    {"codependency", "pairs.tsv corrections.tsv explained.tsv explained.svg"},
    {"yield", "missing.tsv yield.tsv yield.svg"},
    {"run", "scan.tsv scan.svg front.svg network.svg properties.svg time_courses.svg"},
});

}  // namespace

std::vector<std::string> result_file_patterns(std::string_view command) {
    for (const auto& [name, files] : files_by_command) {
        if (name != command) continue;
        std::vector<std::string> patterns{"results.h5", "report.html"};
        for (const auto file : split(files, " ")) patterns.emplace_back(file);
        return patterns;
    }
    return {};
}

}  // namespace tutti
