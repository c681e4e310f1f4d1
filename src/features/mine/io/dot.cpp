#include <fmt/core.h>

#include <optional>
#include <unordered_map>

#include "base/core/collections.hpp"
#include "base/core/scanner.hpp"
#include "base/core/text.hpp"
#include "features/mine/io/dot_tokens.hpp"
#include "features/mine/io/graph_readers.hpp"

namespace tutti {
namespace {

using namespace mining;

/// Beyond one for each byte. "{a b} -> {c d}" stands for four.
constexpr std::size_t most_implied_edges = 10'000'000;

/// "BIOMD3_1" is a part of the model "BIOMD3".
std::string_view model_of(std::string_view graph) {
    const auto mark = graph.find_last_not_of("0123456789");
    const bool is_numbered =
        mark != std::string_view::npos && mark > 0 && mark + 1 < graph.size() && graph[mark] == '_';
    return is_numbered ? graph.substr(0, mark) : graph;
}

class DotReader {
public:
    DotReader(std::string_view text, const std::string& file_name)
        : tokens_(text, file_name),
          file_stem_(model_name_of(file_name)),
          room_for_edges_(text.size() + most_implied_edges) {}

    Collection read() {
        while (!tokens_.at_end()) read_graph();
        return std::move(collection_);
    }

private:
    struct Defaults {
        std::string_view node = blank_label;
        std::string_view edge = blank_label;
        std::size_t depth = 0;
    };

    void read_graph() {
        tokens_.accept_keyword("strict");
        arrow_ = tokens_.accept_keyword("digraph") ? "->" : "--";
        if (arrow_ == "--" && !tokens_.accept_keyword("graph")) {
            tokens_.fail("a graph should begin here, with 'digraph' or 'graph'");
        }
        graph_ = {};
        graph_.name = tokens_.sees('{')
                          ? fmt::format("{} {}", file_stem_, collection_.graphs.size() + 1)
                          : tokens_.take_id();
        nodes_.clear();
        labels_.clear();
        mentioned_.clear();
        read_block({});
        tokens_.accept(";");

        label_nodes();
        const auto model = model_of(graph_.name);
        auto& models = collection_.models;
        if (models.empty() || models.back().name != model || model == graph_.name) {
            models.push_back({std::string(model)});
        }
        graph_.model = models.size() - 1;
        collection_.graphs.push_back(std::move(graph_));
    }

    /// One SBO term may serve species and reactions, which only their edges tell apart.
    void label_nodes() {
        std::vector<std::string_view> kinds(labels_.size());
        for (const auto& [from, to, label] : graph_.edges) {
            if (!collection_.directed || !labels_[from].starts_with("SBO:")) continue;
            const auto& role = collection_.edge_labels[label];
            if (role != product_label && role != reactant_label && role != modifier_label) continue;
            kinds[role == product_label ? to : from] = species_label;
            kinds[role == product_label ? from : to] = reaction_label;
        }
        for (Node node = 0; node < labels_.size(); ++node) {
            const auto label = labels_[node] == "\\N" ? graph_.ids[node] : labels_[node];
            graph_.nodes.push_back(kinds[node].empty() ? collection_.node_labels(label)
                                                       : collection_.node_labels(fmt::format(
                                                             "{}:{}", kinds[node], label)));
        }
    }

    void read_block(Defaults defaults) {
        if (++defaults.depth > Scanner::max_nesting) tokens_.fail("subgraphs nest too deeply");
        tokens_.expect("{");
        while (!tokens_.accept("}")) {
            if (tokens_.accept_keyword("node")) {
                defaults.node = read_label().value_or(defaults.node);
            } else if (tokens_.accept_keyword("edge")) {
                defaults.edge = read_label().value_or(defaults.edge);
            } else if (tokens_.accept_keyword("graph")) {
                read_label();
            } else if (!tokens_.sees(';')) {
                read_statement(defaults);
            }
            tokens_.accept(";");
        }
    }

    /// Reads any lists of attributes.
    std::optional<std::string_view> read_label() {
        std::optional<std::string_view> label;
        while (tokens_.accept("[")) {
            while (!tokens_.accept("]")) {
                const auto key = tokens_.take_id();
                tokens_.expect("=");
                const auto value = tokens_.take_id();
                if (key == "label") label = value.empty() ? blank_label : value;
                if (!tokens_.accept(",")) tokens_.accept(";");
            }
        }
        return label;
    }

    /// Adds the nodes of one end of an edge to `mentioned_`. False if it was a graph's attribute.
    bool read_end(const Defaults& defaults) {
        if (tokens_.accept_keyword("subgraph") || tokens_.sees('{')) {
            if (!tokens_.sees('{')) tokens_.take_id();
            const auto first = std::ssize(mentioned_);
            read_block(defaults);
            std::vector own(mentioned_.begin() + first, mentioned_.end());
            sort_unique(own);
            mentioned_.resize(first);
            append(mentioned_, own);
            return true;
        }
        do {
            const auto id = tokens_.take_id();
            if (tokens_.accept("=")) {
                tokens_.take_id();
                return false;
            }
            while (tokens_.accept(":")) tokens_.take_id();
            const auto [entry, is_new] = nodes_.try_emplace(id, nodes_.size());
            if (is_new) {
                graph_.ids.emplace_back(id);
                labels_.push_back(defaults.node);
            }
            mentioned_.push_back(entry->second);
        } while (tokens_.accept(","));
        return true;
    }

    void read_statement(const Defaults& defaults) {
        auto from = mentioned_.size();
        if (!read_end(defaults)) return;
        std::vector<std::size_t> own_edges;
        const bool is_edge = tokens_.sees('-');
        for (auto to = mentioned_.size(); tokens_.accept(arrow_);
             from = std::exchange(to, mentioned_.size())) {
            note_direction();
            read_end(defaults);
            take_room((to - from) * (mentioned_.size() - to));
            for (auto i = from; i < to; ++i) {
                for (auto j = to; j < mentioned_.size(); ++j) {
                    own_edges.push_back(graph_.edges.size());
                    graph_.edges.push_back({mentioned_[i], mentioned_[j], 0});
                }
            }
        }
        if (tokens_.accept("--") || tokens_.accept("->")) {
            tokens_.fail("a 'digraph' has edges written ->, and a 'graph' has --");
        }
        const auto label = read_label();
        for (const auto edge : own_edges) {
            graph_.edges[edge].label = collection_.edge_labels(label.value_or(defaults.edge));
        }
        for (auto i = from; !is_edge && label && i < mentioned_.size(); ++i) {
            labels_[mentioned_[i]] = *label;
        }
    }

    void take_room(std::size_t edges) {
        if (edges > room_for_edges_) {
            tokens_.fail("groups of nodes imply over 10 million edges; give a sparser graph");
        }
        room_for_edges_ -= edges;
    }

    void note_direction() {
        if (has_edges_ && collection_.directed != (arrow_ == "->")) {
            tokens_.fail("directed and undirected graphs cannot be mined together; split the file");
        }
        has_edges_ = true;
        collection_.directed = arrow_ == "->";
    }

    DotTokens tokens_;
    std::string file_stem_;
    std::size_t room_for_edges_;
    Collection collection_;
    bool has_edges_ = false;

    NamedGraph graph_;
    std::string_view arrow_;
    std::unordered_map<std::string_view, Node> nodes_;
    std::vector<std::string_view> labels_;
    std::vector<Node> mentioned_;
};

void append_quoted(std::string& text, std::string_view plain) {
    text += '"';
    for (const char c : plain) {
        if (c == '"' || c == '\\') text += '\\';
        text += c;
    }
    text += '"';
}

}  // namespace

Collection read_dot(std::string_view text, const std::string& file_name) {
    return DotReader(text, file_name).read();
}

std::string write_dot(const LabelledGraph& pattern, const Collection& collection,
                      const std::string& name, std::size_t support) {
    std::string text = collection.directed ? "digraph " : "graph ";
    append_quoted(text, name);
    text += " {\n";
    const auto end_line = [&](std::string_view label) {
        append_quoted(text += " [label=", label);
        text += "];\n";
    };
    for (Node node = 0; node < pattern.nodes.size(); ++node) {
        (text += '\t') += std::to_string(node);
        end_line(collection.node_labels[pattern.nodes[node]]);
    }
    for (const auto& [from, to, label] : pattern.edges) {
        ((text += '\t') += std::to_string(from)) += collection.directed ? " -> " : " -- ";
        text += std::to_string(to);
        end_line(collection.edge_labels[label]);
    }
    return text += fmt::format("}} // support {}\n", support);
}

}  // namespace tutti
