#pragma once

#include "features/common/model_options.hpp"
#include "features/extend/method/settings.hpp"
#include "tutti/extend.hpp"

namespace tutti {

OptionList extend_options(ExtendOptions& extend, CommonArguments& common);

}  // namespace tutti
