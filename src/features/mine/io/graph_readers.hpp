#pragma once

#include <string>
#include <string_view>

#include "features/mine/io/graph_files.hpp"

namespace tutti {

mining::Collection read_dot(std::string_view text, const std::string& file_name);
mining::Collection read_graph_lines(std::string_view text, const std::string& file_name);

/// The file's name without folders and endings.
std::string model_name_of(const std::string& file_name);

struct ReactionNetwork {
    mining::Collection collection{};
    bool has_submodels = false;
    bool is_logical = false;  ///< it has the qual package's transitions, and no reactions
};

ReactionNetwork read_reaction_network(const InputFile& file, NodeLabels labels);

}  // namespace tutti
