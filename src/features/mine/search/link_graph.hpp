#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "features/mine/search/pattern.hpp"

namespace tutti::mining {

/// All edges of one kind between two nodes, seen from one of them.
struct Link {
    Kind kind = 0;
    Node to = 0;
    std::uint32_t copies = 1;

    auto operator<=>(const Link&) const = default;
    void fields(auto&& visit) { visit(kind, to, copies); }
};

struct KindedEdge {
    Node from;
    Node to;
    Kind kind;
};

/// A pattern or a graph as the searches read it. It has no loops, and its kinds imply its labels.
class LinkGraph {
public:
    /// These keep the memory that the graph had.
    void assign(std::size_t nodes, std::span<const KindedEdge> edges, const Alphabet& alphabet);
    void assign(const Code& code, const Alphabet& alphabet);

    std::size_t size() const { return starts_.empty() ? 0 : starts_.size() - 1; }
    std::size_t link_count() const { return links_.size(); }

    /// In order of kind, then of node.
    std::span<const Link> links(Node node) const {
        return {links_.data() + starts_[node], links_.data() + starts_[node + 1]};
    }

    std::span<const Link> links(Node node, Kind kind) const {
        const auto all = links(node);
        const auto first = std::ranges::lower_bound(all, kind, {}, &Link::kind);
        return {first, std::ranges::upper_bound(first, all.end(), kind, {}, &Link::kind)};
    }

    std::uint32_t copies(Node from, Node to, Kind kind) const {
        const auto all = links(from);
        const auto found = std::ranges::lower_bound(all, Link{kind, to, 0});
        return found != all.end() && found->kind == kind && found->to == to ? found->copies : 0;
    }

    void fields(auto&& visit) { visit(starts_, links_); }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<Link> links_;
};

}  // namespace tutti::mining
