#pragma once

#include "model/extension.hpp"
#include "output/results.hpp"

namespace tutti {

ResultTable network_table(const ModelFamily& family, const Extension& added);

}  // namespace tutti
