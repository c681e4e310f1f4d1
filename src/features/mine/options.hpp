#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/common/option_list.hpp"
#include "features/mine/io/graph_files.hpp"
#include "features/mine/search/survey.hpp"
#include "tutti/mine.hpp"

namespace tutti {

/// A number of graphs, or a share of them.
struct SupportBound {
    std::uint64_t number = 0;
    bool in_millionths_of_percent = false;

    /// A share is rounded up.
    std::size_t among(std::size_t graphs) const;
};

void add_mine_options(OptionList& list, MineOptions& arguments);

SupportBound parse_support(std::string_view text);

/// Without the search, the features and the queries, which depend on the inputs.
mining::SurveyOptions survey_options(const MineOptions& arguments);

}  // namespace tutti
