#pragma once

#include "output/report/report.hpp"

namespace tutti {

PageKind convert_page();

}  // namespace tutti
