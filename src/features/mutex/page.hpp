#pragma once

#include "output/report/report.hpp"

namespace tutti {

PageKind mutex_page();

}  // namespace tutti
