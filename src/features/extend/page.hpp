#pragma once

#include "output/report/report.hpp"

namespace tutti {

PageKind extend_page();

}  // namespace tutti
