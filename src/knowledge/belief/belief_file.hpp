#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/table/input_file.hpp"
#include "knowledge/belief/belief_model.hpp"
#include "knowledge/belief/curations.hpp"

namespace tutti {

/// JSON, with a format version.
std::string belief_model_json(const BeliefModel& model);
BeliefModel read_belief_model(const InputFile& file);

/// What files of curations hold.
struct Curations {
    struct Sentence {
        double words = 0;
        bool names_promoter = false;
    };

    std::vector<Judgement> judgements;  ///< sorted
    /// From tables that count mentions by source.
    std::vector<CuratedCase> cases;
    std::vector<std::optional<std::int64_t>> hashes;  ///< of each case that names its statement
    /// By statement and mention, from tables that describe what was judged.
    std::map<std::int64_t, std::map<std::int64_t, Sentence>> sentences;
};

/// Adds INDRA's JSON list of curations, or a table: of judged mentions, of judged statements with
/// their mentions by source, or of correct statements out of a total by source and mentions.
void read_curations(const InputFile& file, Curations& curations);

}  // namespace tutti
