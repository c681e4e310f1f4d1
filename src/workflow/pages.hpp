#pragma once

#include "output/report/report.hpp"

namespace tutti {

/// For the results of any command, pipeline or scan.
PageKind page_for(const Results& results);

}  // namespace tutti
