#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/table/output_file.hpp"
#include "engine/simulation.hpp"
#include "tutti/simulate.hpp"

namespace tutti {

/// In the order of the enumerators.
inline constexpr std::array<std::string_view, 5> trace_format_names{"tsv", "dish1", "dish2",
                                                                    "dish3", "dish7"};

/// The first `runs` runs of a simulation, with every step. They are run again while the file is
/// written, so that memory does not grow with their number.
OutputFile trajectory_file(const Simulation& simulation, std::uint64_t runs, TraceFormat format);

}  // namespace tutti
