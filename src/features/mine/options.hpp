#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/common/option_list.hpp"
#include "features/mine/io/graph_files.hpp"
#include "features/mine/search/survey.hpp"

namespace tutti {

/// A number of graphs, or a share of them.
struct SupportBound {
    std::uint64_t number = 0;
    bool in_millionths_of_percent = false;

    /// A share is rounded up.
    std::size_t among(std::size_t graphs) const;
};

enum class SupportBy : std::uint8_t { graph, model };

struct MineArguments {
    std::vector<std::string> inputs;
    NodeLabels labels = NodeLabels::kind;
    SupportBy by = SupportBy::graph;
    std::optional<SupportBound> min_support;
    std::optional<SupportBound> max_support;
    mining::MiningOptions mining;
    mining::SurveyOptions survey;
    std::optional<std::size_t> features;
    std::size_t dot = 20'000;
    std::vector<std::string> query_files;
    std::vector<std::string> query_texts;
};

void add_mine_options(OptionList& list, MineArguments& arguments);

}  // namespace tutti
