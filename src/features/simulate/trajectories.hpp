#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/core/enum_names.hpp"
#include "base/table/output_file.hpp"
#include "engine/simulation.hpp"
#include "tutti/simulate.hpp"

namespace tutti {

inline constexpr auto trace_format_names = enum_names<TraceFormat>({{TraceFormat::tsv, "tsv"},
                                                                    {TraceFormat::dish1, "dish1"},
                                                                    {TraceFormat::dish2, "dish2"},
                                                                    {TraceFormat::dish3, "dish3"},
                                                                    {TraceFormat::dish7, "dish7"}});

/// The first `runs` runs of a simulation, with every step. They are run again while the file is
/// written, so that memory does not grow with their number.
OutputFile trajectory_file(const Simulation& simulation, std::uint64_t runs, TraceFormat format);

}  // namespace tutti
