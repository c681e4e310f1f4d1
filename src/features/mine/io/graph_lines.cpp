#include <fmt/core.h>

#include <unordered_map>

#include "base/core/text.hpp"
#include "features/mine/io/graph_readers.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

using namespace mining;

class LineReader {
public:
    Collection collection{.directed = false};

    void read(std::string_view line) {
        const auto words = split(line, " \t");
        if (words.empty() || words[0].starts_with('#') || words[0].starts_with('%')) return;
        // A label is the rest of its line.
        const auto from_word = [&](std::size_t i) {
            return i < words.size() ? trim(line.substr(words[i].data() - line.data()))
                                    : blank_label;
        };
        if (is_one_of(words[0], {"t"})) {
            const std::size_t at = words.size() > 1 && words[1] == "#" ? 2 : 1;
            begin_graph(at < words.size() ? words[at] : "");
        } else if (is_one_of(words[0], {"v"}) && words.size() >= 2) {
            add_node(words[1], from_word(2));
        } else if (is_one_of(words[0], {"e", "u"}) && words.size() >= 3) {
            const LabelledEdge edge{node(words[1]), node(words[2]),
                                    collection.edge_labels(from_word(3))};
            collection.graphs.back().edges.push_back(edge);
        } else if (!is_one_of(words[0], {"x", "x:"})) {  // other miners' lists of supporters
            throw InputError(fmt::format(
                "{} is not 't # NAME', 'v NODE LABEL' or 'e NODE NODE LABEL'", excerpt(line)));
        }
    }

private:
    void begin_graph(std::string_view name) {
        nodes_.clear();
        is_open_ = name != "-1";  // which marks the end
        if (!is_open_) return;
        auto& graph = collection.graphs.emplace_back();
        graph.model = collection.models.size();
        graph.name = name.empty() ? std::to_string(graph.model) : name;
        collection.models.push_back({graph.name});
    }

    void add_node(std::string_view id, std::string_view label) {
        if (!is_open_) throw InputError("this node is in no graph; put a line 't # NAME' above it");
        if (!nodes_.try_emplace(id, nodes_.size()).second) {
            throw InputError(fmt::format("node {} is listed twice in this graph", excerpt(id)));
        }
        collection.graphs.back().nodes.push_back(collection.node_labels(label));
        collection.graphs.back().ids.emplace_back(id);
    }

    Node node(std::string_view id) const {
        const auto found = nodes_.find(id);
        if (found == nodes_.end()) {
            throw InputError(fmt::format("node {} has no 'v' line above this edge", excerpt(id)));
        }
        return found->second;
    }

    std::unordered_map<std::string_view, Node> nodes_;
    bool is_open_ = false;
};

}  // namespace

Collection read_graph_lines(std::string_view text, const std::string& file_name) {
    LineReader reader;
    std::size_t number = 0;
    for (const auto line : lines_of(text)) {
        ++number;
        try {
            reader.read(line);
        } catch (const InputError& error) {
            throw InputError(place_of_line(file_name, number), error.what());
        }
    }
    return std::move(reader.collection);
}

}  // namespace tutti
