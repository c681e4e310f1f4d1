#include "features/mine/search/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "features/mine/search/pattern.hpp"
#include "tutti/error.hpp"

namespace tutti::mining {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;  // in full, in brief

constexpr std::array<Spelling, 3> node_spellings{
    {{species_label, "S"}, {reaction_label, "R"}, {element_label, "E"}}};
constexpr std::array<Spelling, 5> edge_spellings{{{reactant_label, "r"},
                                                  {product_label, "p"},
                                                  {modifier_label, "m"},
                                                  {"positive", "+"},
                                                  {"negative", "-"}}};

/// Shortens what stands before any colon, unless the collection uses the short form itself.
std::string in_brief(std::string_view label, std::span<const Spelling> spellings,
                     const Labels& taken) {
    const auto head = label.substr(0, label.find(':'));
    if (const auto known = std::ranges::find(spellings, head, &Spelling::first);
        known != spellings.end()) {
        const auto brief = fmt::format("{}{}", known->second, label.substr(head.size()));
        if (std::ranges::count(taken.texts(), brief) == 0) return in_brief(brief, {}, taken);
    }
    std::string text;
    for (const char c : label) {
        text += c == '%' || c == ',' || c == ';' ? fmt::format("%{:X}", int{c}) : std::string{c};
    }
    return text;
}

Label label_of(std::string_view text, std::span<const Spelling> spellings, Labels& labels) {
    for (const auto& known : labels.texts()) {
        if (in_brief(known, spellings, labels) == text) return labels(known);
    }
    const auto known = std::ranges::find(spellings, text, &Spelling::second);
    return labels(known != spellings.end() ? known->first : text);
}

LabelledEdge parse_edge(std::string_view text, std::size_t nodes, Labels& labels) {
    const auto colon = text.find(':');
    const auto ends = mapped(split(text.substr(0, colon), ">-"), [&](std::string_view end) -> Node {
        return parse_count(end).value_or(nodes);
    });
    if (colon == std::string_view::npos || ends.size() != 2 || std::ranges::max(ends) >= nodes) {
        throw InputError(fmt::format("{} is no edge; write it like 0>1:r, with nodes from 0 to {}",
                                     excerpt(text), nodes - 1));
    }
    return {ends[0], ends[1], label_of(trim(text.substr(colon + 1)), edge_spellings, labels)};
}

void append_number(std::string& text, Node node) {
    if (node >= 10) text += static_cast<char>('0' + node / 10);
    text += static_cast<char>('0' + node % 10);
}

}  // namespace

Notation::Notation(const Collection& collection) : arrow_(collection.directed ? '>' : '-') {
    for (const auto& label : collection.node_labels.texts()) {
        node_labels_.push_back(in_brief(label, node_spellings, collection.node_labels));
    }
    for (const auto& label : collection.edge_labels.texts()) {
        edge_labels_.push_back(in_brief(label, edge_spellings, collection.edge_labels));
    }
}

std::string Notation::nodes(const LabelledGraph& pattern) const {
    thread_local std::string text;
    text.clear();
    for (const auto label : pattern.nodes) (text += node_labels_[label]) += ',';
    return text.substr(0, text.size() - 1);
}

std::string Notation::edges(const LabelledGraph& pattern) const {
    thread_local std::string text;
    text.clear();
    for (const auto& [from, to, label] : pattern.edges) {
        append_number(text, from);
        text += arrow_;
        append_number(text, to);
        ((text += ':') += edge_labels_[label]) += ',';
    }
    return text.substr(0, text.size() - 1);
}

LabelledGraph parse_pattern(std::string_view text, Collection& collection) {
    const auto parts = split(text, ";\t");
    if (parts.empty() || parts.size() > 2 || split(parts[0], ",").empty()) {
        throw InputError("write a pattern as its nodes and its edges, like 'S,R,S; 0>1:r,1>2:p'");
    }
    LabelledGraph pattern;
    for (const auto label : split(parts[0], ",")) {
        pattern.nodes.push_back(label_of(label, node_spellings, collection.node_labels));
    }
    for (const auto edge : split(parts.size() == 2 ? parts[1] : "", ",")) {
        pattern.edges.push_back(parse_edge(edge, pattern.nodes.size(), collection.edge_labels));
    }
    check_pattern(pattern);
    return pattern;
}

void check_pattern(const LabelledGraph& pattern) {
    const auto loops = std::ranges::count_if(
        pattern.edges, [](const LabelledEdge& edge) { return edge.from == edge.to; });
    if (pattern.nodes.empty() || pattern.nodes.size() + loops > max_pattern_nodes) {
        throw InputError(fmt::format("a pattern needs from 1 to {} nodes", max_pattern_nodes));
    }
    if (std::ranges::max(parts_of(pattern)) > 0) {
        throw InputError("the pattern is not connected; ask for each of its parts, or join them");
    }
}

}  // namespace tutti::mining
