#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "features/mine/search/collection.hpp"

namespace tutti::mining {

/// Writes a collection's patterns in brief: nodes as "S,R,S", and edges as "0>1:r,1>2:p".
class Notation {
public:
    explicit Notation(const Collection& collection);

    std::string nodes(const LabelledGraph& pattern) const;
    std::string edges(const LabelledGraph& pattern) const;

private:
    char arrow_;
    std::vector<std::string> node_labels_;
    std::vector<std::string> edge_labels_;
};

/// Reads "nodes; edges". Labels that the collection lacks are added to it.
LabelledGraph parse_pattern(std::string_view text, Collection& collection);

/// Throws unless it is connected and small enough.
void check_pattern(const LabelledGraph& pattern);

}  // namespace tutti::mining
