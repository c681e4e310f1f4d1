#include "features/mine/search/dfs_code.hpp"

#include <algorithm>

namespace tutti::mining {

bool Coder::is_minimum(const Code& code) {
    graph_.assign(code, alphabet_);
    best_ = code;
    stops_at_better_ = true;
    return traverse();
}

bool Coder::remove(const Code& code, std::size_t place, Remainder& remainder) {
    edges_.clear();
    std::size_t nodes = 1;
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (i != place) edges_.push_back({from_of(code[i]), to_of(code[i]), kind_of(code[i])});
        nodes += is_forward(code[i]) ? 1 : 0;
    }
    graph_.assign(nodes, edges_, alphabet_);
    auto& missing = remainder.missing;
    missing = {from_of(code[place]), to_of(code[place]), kind_of(code[place])};
    if (graph_.links(missing.from).empty()) {
        missing = {missing.to, missing.from, alphabet_[missing.kind].reverse};
    }
    remainder.lost_node = graph_.links(missing.to).empty();
    if (!remainder.lost_node && nodes > code.size()) return false;  // a tree's inner edge

    best_.clear();
    stops_at_better_ = false;
    if (!traverse()) return false;
    remainder.code = best_;
    remainder.nodes = best_order_;
    return true;
}

bool Coder::traverse() {
    Kind least = max_kinds;
    for (Node node = 0; node < graph_.size(); ++node) {
        if (!graph_.links(node).empty()) least = std::min(least, graph_.links(node).front().kind);
    }
    numbers_.fill(unvisited);
    for (Node root = 0; root < graph_.size(); ++root) {
        if (graph_.links(root).empty() || graph_.links(root).front().kind != least) continue;
        numbers_[root] = 0;
        order_[0] = root;
        if (!go_on(root, 0, 1)) return false;
        numbers_[root] = unvisited;
    }
    return true;
}

Coder::Verdict Coder::offer(std::size_t place, Step step) {
    if (place < best_.size()) {
        if (step >= best_[place]) return step == best_[place] ? Verdict::level : Verdict::worse;
        if (stops_at_better_) return Verdict::better;
        best_.resize(place);
    }
    best_.push_back(step);
    return Verdict::level;
}

bool Coder::go_on(Node node, std::size_t length, Node visited) {
    const auto is_open = [&](const Link& link) { return numbers_[link.to] == unvisited; };
    auto links = graph_.links(node);
    auto next = std::ranges::find_if(links, is_open);
    while (next == links.end()) {
        if (numbers_[node] == 0) {
            best_order_ = order_;
            return stops_at_better_ || length == edges_.size();
        }
        node = parents_[node];
        links = graph_.links(node);
        next = std::ranges::find_if(links, is_open);
    }
    const auto kind = next->kind;
    const auto verdict = offer(length, forward_step(numbers_[node], visited, kind));
    if (verdict != Verdict::level) return verdict == Verdict::worse;

    for (auto link = next; link != links.end() && link->kind == kind; ++link) {
        if (!is_open(*link)) continue;
        // Nodes with the same links lead to the same code, and a star has factorially many orders.
        const auto is_twin = [&](const Link& tried) {
            return is_open(tried) &&
                   std::ranges::equal(graph_.links(tried.to), graph_.links(link->to));
        };
        if (std::any_of(next, link, is_twin)) continue;
        if (!enter(node, *link, length + 1, visited)) return false;
    }
    return true;
}

bool Coder::enter(Node parent, const Link& link, std::size_t length, Node visited) {
    const auto node = link.to;
    const auto way_back = alphabet_[link.kind].reverse;
    closing_.clear();
    for (const auto& [kind, to, copies] : graph_.links(node)) {
        if (numbers_[to] == unvisited) continue;
        for (auto copy = to == parent && kind == way_back ? 1U : 0U; copy < copies; ++copy) {
            closing_.push_back(backward_step(visited, numbers_[to], kind));
        }
    }
    if (closing_.size() > 1) std::ranges::sort(closing_);
    for (const auto step : closing_) {
        const auto verdict = offer(length++, step);
        if (verdict != Verdict::level) return verdict == Verdict::worse;
    }
    numbers_[node] = visited;
    order_[visited] = node;
    parents_[node] = parent;
    const bool goes_on = go_on(node, length, visited + 1);
    numbers_[node] = unvisited;
    return goes_on;
}

std::vector<Node> rightmost_path(const Code& code) {
    std::vector<Node> path;
    for (auto i = code.size(); i-- > 0;) {
        if (!is_forward(code[i])) continue;
        if (path.empty()) path.push_back(to_of(code[i]));
        if (path.back() == to_of(code[i])) path.push_back(from_of(code[i]));
    }
    return path;
}

}  // namespace tutti::mining
