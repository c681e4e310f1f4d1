#pragma once

#include "features/common/model_options.hpp"
#include "features/extend/method/settings.hpp"

namespace tutti {

struct ExtendArguments {
    ModelArguments model;
    std::vector<std::string> events;
    std::optional<std::string> properties;
    double min_belief = 0;
    bool swap_events = false;
    bool use_contradictions = false;
    std::vector<std::string> resources;
    std::optional<std::string> names;
    std::vector<std::string> required;
    std::vector<std::string> forbidden;
    std::optional<std::string> gold;
    std::optional<int> new_levels;
    std::optional<int> new_start;
    ExtendOptions options;
};

OptionList extend_options(ExtendArguments& extend, CommonArguments& common);

}  // namespace tutti
