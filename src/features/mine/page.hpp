#pragma once

#include "output/report/report.hpp"

namespace tutti {

PageKind mine_page();

/// The most frequent patterns, each as an SVG, in one zip file.
OutputFile pattern_pictures(const Results& results, std::size_t count);

}  // namespace tutti
