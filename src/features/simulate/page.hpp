#pragma once

#include "output/report/report.hpp"

namespace tutti {

PageKind simulate_page();

}  // namespace tutti
