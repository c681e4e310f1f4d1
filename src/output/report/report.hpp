#pragma once

#include <vector>

#include "output/results.hpp"

namespace tutti {

/// report.html, and each of its figures as SVG. They depend on nothing but what results.h5 holds.
std::vector<OutputFile> report_files(const Results& results);

/// An archive with an SVG picture of each of the first patterns that `tutti mine` found.
OutputFile pattern_pictures(const Results& results, std::size_t count);

}  // namespace tutti
