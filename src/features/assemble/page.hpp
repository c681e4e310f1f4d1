#pragma once

#include "output/report/report.hpp"

namespace tutti {

PageKind assemble_page();

}  // namespace tutti
