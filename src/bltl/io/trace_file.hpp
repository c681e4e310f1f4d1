#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/table/input_file.hpp"
#include "bltl/trace.hpp"
#include "tutti/model.hpp"

namespace tutti {

/// Gets the names of a run's columns, and the run.
using TraceSink = std::function<void(const std::vector<std::string>&, const Trace&)>;

/// Reads DiSH's trace formats 1 and 2, and the trajectories.tsv of `tutti simulate`, one run at a
/// time.
void read_traces(const InputFile& file, const TraceSink& take);

/// Reads DiSH's format 7: for each run, the elements drawn.
std::vector<std::vector<ElementId>> read_orders(const InputFile& file, const Model& model);

}  // namespace tutti
