#pragma once

#include <string>
#include <vector>

#include "tutti/bltl/trace.hpp"
#include "tutti/model/model.hpp"
#include "tutti/table/input_file.hpp"

namespace tutti {

struct SavedRuns {
    std::vector<std::string> variables;
    std::vector<Trace> traces;
};

/// Reads DiSH's trace formats 1 and 2, and the trajectories.tsv of `tutti simulate`.
SavedRuns read_traces(const InputFile& file);

/// Reads DiSH's format 7: for each run, the elements drawn.
std::vector<std::vector<ElementId>> read_orders(const InputFile& file, const Model& model);

}  // namespace tutti
