#pragma once

#include "output/report/report.hpp"

namespace tutti {

PageKind codependency_page();

}  // namespace tutti
