#pragma once

#include "output/report/report.hpp"

namespace tutti {

PageKind resources_page();

}  // namespace tutti
