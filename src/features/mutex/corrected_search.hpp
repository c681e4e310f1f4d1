#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "features/mutex/group_search.hpp"

namespace tutti::discovery {

/// Some of one gene's draws, by their numbers.
struct DrawRange {
    Gene gene = 0;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    void fields(auto&& visit) { visit(gene, begin, end); }
};

/// The p-values that a gene gets by luck. Each follows from the seed, the run, the gene and its own
/// number.
using Draws = std::vector<double>;
Draws draw(const Cohort& cohort, GroupSearch& search, const MutexSettings& options,
           std::uint64_t run, DrawRange range);

/// Corrects one gene's p-values. An answer uses the first draws that settle it and no more, so it
/// does not depend on what else was asked.
class NullDistribution {
public:
    explicit NullDistribution(std::size_t most_draws) : most_draws_(most_draws) {}

    const Draws& draws() const { return draws_; }
    void add(const Draws& more) { append(draws_, more); }

    struct Estimate {
        double p;
        std::size_t draws_wanted;  ///< in all; 0 if it is settled
    };
    Estimate corrected(double raw_p);

private:
    struct Tally {
        std::size_t draws = 0;
        std::size_t hits = 0;
    };

    std::size_t most_draws_;
    Draws draws_;
    std::map<double, Tally> tallies_;
};

using DrawMany = std::function<std::vector<Draws>(const std::vector<DrawRange>&)>;

/// The group of each seed that finds one. Searches run on the draws at hand, and those that needed
/// more are repeated once a whole batch of them has been made.
std::vector<Group> corrected_groups(const Cohort& cohort, GroupSearch& search,
                                    std::vector<NullDistribution>& nulls, std::vector<Gene> seeds,
                                    std::size_t max_size, const DrawMany& draw_many);

}  // namespace tutti::discovery
