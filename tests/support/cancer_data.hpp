#pragma once

#include <cstddef>
#include <random>

#include "features/codependency/gene_pairs.hpp"
#include "features/mutex/exclusive_groups.hpp"

// Generated cohorts and screens, whose truth is known.
namespace tutti::testing {

/// Gene i of a screen is "G<i>". Each block of ten shares a factor; `gaps` is the share left empty.
discovery::GeneScreen generated_screen(std::mt19937& random, std::size_t genes, std::size_t lines,
                                       double gaps);

/// As DepMap writes it.
std::string screen_text(const discovery::GeneScreen& screen);

/// Means over cohorts.
struct FalseDiscoveries {
    double rate = 0;   ///< the share of selected groups that are no part of a planted one
    double power = 0;  ///< the share of planted genes that are in a true selected group
};

/// Over cohorts of 300 samples, with 6 planted triples among 78 genes and a random network.
FalseDiscoveries measure_false_discoveries(double nominal, unsigned cohorts,
                                           std::size_t permutations, QValues kind);

}  // namespace tutti::testing
