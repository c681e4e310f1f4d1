#pragma once

#include <vector>

#include "tutti/results/results.hpp"

namespace tutti {

/// report.html, and each of its figures as SVG. They depend on nothing but what results.h5 holds.
std::vector<OutputFile> report_files(const Results& results);

}  // namespace tutti
