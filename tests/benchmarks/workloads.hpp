#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "support/program.hpp"

namespace tutti::testing {

/// One command, reader or writer, with generated inputs of any size.
struct Workload {
    std::string name;
    std::string unit;  ///< what its size counts
    std::size_t small;
    std::size_t usual;
    /// Writes the inputs, and returns the command without its output folder.
    std::function<Arguments(const Scratch&, std::size_t size)> prepare;
};

std::vector<Workload> model_workloads();
std::vector<Workload> knowledge_workloads();

/// What `line` gives for 0, 1, ..., count - 1, each on a line of its own.
std::string lines_for(std::size_t count, const std::function<std::string(std::size_t)>& line);

/// Runs a command that makes another's input, and returns the path of one of its files.
std::string made_by(const Scratch& scratch, const Arguments& command, const std::string& file);

}  // namespace tutti::testing
