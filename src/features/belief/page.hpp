#pragma once

#include "output/report/report.hpp"

namespace tutti {

PageKind belief_page();

}  // namespace tutti
