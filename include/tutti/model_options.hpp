#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tutti {

/// What one step does. The names are DiSH's.
enum class Scheme : std::uint8_t {
    ra,               ///< one element or group, drawn by rate
    sync,             ///< all elements together
    round,            ///< all elements one after another, by rank and then at random
    ra_multi,         ///< as ra, but the update happens only with its probability
    sync_multi,       ///< as sync, but each element or group takes part with its probability
    rand_sync,        ///< as sync, with delays drawn uniformly
    rand_sync_gauss,  ///< as sync, with delays drawn normally
    fixed_updates,    ///< the element that a given order names
};

/// A model, and how it is run.
struct ModelOptions {
    std::string path{};  ///< a BioRECIPE table, .bnet or SBML-qual
    Scheme scheme = Scheme::ra;
    std::vector<std::string> pins{};    ///< "AKT=0": held in every run
    std::vector<std::string> starts{};  ///< "AKT=1": where every run begins
};

/// How probabilities are obtained. By default from 10,000 runs.
struct SamplingOptions {
    std::optional<std::uint64_t> runs{};
    std::optional<std::string> test{};  ///< a sequential test, such as "SPRT 0.9 1000 0.01"
};

}  // namespace tutti
