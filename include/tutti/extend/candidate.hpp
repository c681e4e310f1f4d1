#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tutti/engine/scores.hpp"
#include "tutti/model/extension.hpp"

namespace tutti {

enum class Fate : std::uint8_t {
    no_gain,  ///< SPRT found that it brings no property closer to its aim
    outscored,
    chosen,
};

/// An extension that a method proposed, with the runs that it got before it dropped out.
struct Candidate {
    Extension edges;
    std::string origin{};
    double cost = 0;  ///< added to the average error when candidates are compared
    std::vector<Tally> tallies{};
    Scores scores{};
    Fate fate = Fate::outscored;

    double objective() const { return scores.average_error + cost; }
};

}  // namespace tutti
