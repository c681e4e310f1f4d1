#pragma once

#include <string>

#include "workflow/run_options.hpp"
#include "workflow/scan.hpp"

namespace tutti {

/// Where the first page of a pipeline or a scan goes.
OutputFolder overview_folder(const CommonArguments& common);

/// The estimate for the points of this part. Throws if any would fail.
double plan_scan(Workers& workers, const RunArguments& arguments,
                 const Configuration& configuration, const CommonArguments& common);

/// Computes this part, or merges all. Returns what to print.
Product run_scan(Workers& workers, const RunArguments& arguments,
                 const Configuration& configuration, const CommonArguments& common);

/// The numbers of the points that are this part's.
std::vector<std::size_t> points_of(const RunArguments& arguments,
                                   const Configuration& configuration);

}  // namespace tutti
