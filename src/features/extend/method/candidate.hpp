#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/scores.hpp"
#include "model/extension.hpp"

namespace tutti {

enum class CandidateStatus : std::uint8_t {
    no_gain,  ///< SPRT found that it brings no property closer to its aim
    outscored,
    on_front,
    chosen,
};

/// An extension that a method proposed, with the runs that it got before it dropped out.
struct Candidate {
    Extension edges;
    std::string origin{};
    double cost = 0;  ///< added to the average error when candidates are compared
    std::vector<Tally> tallies{};
    Scores scores{};
    CandidateStatus status = CandidateStatus::outscored;

    double objective() const { return scores.average_error + cost; }
    std::uint64_t runs() const { return std::ranges::max(tallies, {}, &Tally::runs).runs; }
};

struct CandidateLog {
    std::size_t scored = 0;
    std::vector<Candidate> candidates;  ///< all of them, unless they are very many
};

}  // namespace tutti
