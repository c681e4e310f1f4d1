#pragma once

#include "output/report/report.hpp"

namespace tutti {

PageKind check_page();

}  // namespace tutti
