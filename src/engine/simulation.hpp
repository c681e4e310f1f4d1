#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/core/signal.hpp"
#include "base/parallel/workers.hpp"
#include "base/statistics/tally.hpp"
#include "engine/protocol.hpp"

namespace tutti {

/// What to simulate, and which rows to keep: every `every`-th, and the last.
struct Simulation {
    Model model;
    Protocol protocol;
    Row steps = 0;
    Row every = 1;

    void fields(auto&& visit) { visit(model, protocol, steps, every); }
};

struct EndState {
    std::vector<Level> levels;
    std::uint64_t runs = 0;
    bool fixed_point = false;  ///< no update could change it

    void fields(auto&& visit) { visit(levels, runs, fixed_point); }
};

/// A mean level with its 95% confidence interval.
struct MeanLevel {
    double mean;
    double low;
    double high;
};

/// How many runs had each element at each level in each kept row.
struct TimeCourse {
    std::uint64_t runs = 0;
    std::vector<Row> rows;
    /// Element e's levels are the columns from `first_column[e]` up to `first_column[e + 1]`.
    std::vector<std::size_t> first_column;
    std::vector<std::int64_t> counts;  ///< by kept row, then by column
    /// The commonest first. Where runs end in very many states, the rare ones are left out.
    std::vector<EndState> end_states;

    std::span<const std::int64_t> level_counts(std::size_t point, std::size_t element) const;
    MeanLevel mean(std::size_t point, std::size_t element) const;
};

/// Its memory does not grow with the number of runs.
TimeCourse simulate(Workers& workers, Simulation simulation, std::uint64_t runs);

/// What the other ranks must be ready to serve.
JobKind simulation_job_kind();

}  // namespace tutti
