#pragma once

#include "output/report/report.hpp"

namespace tutti {

PageKind screen_page();

}  // namespace tutti
