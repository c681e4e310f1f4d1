#pragma once

#include "output/report/report.hpp"

namespace tutti {

PageKind read_page();

}  // namespace tutti
