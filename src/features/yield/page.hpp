#pragma once

#include "output/report/report.hpp"

namespace tutti {

PageKind yield_page();

}  // namespace tutti
