#include "features/mine/search/embedding_lists.hpp"

namespace tutti::mining {
namespace {

constexpr Node no_node = max_pattern_nodes;

void make_room(std::vector<EmbeddingLists::Entry>& entries, std::size_t size) {
    if (entries.size() < size) entries.resize(size + size / 2);
}

}  // namespace

EmbeddingLists::EmbeddingLists(const Database& database, const Bounds& bounds, Kind first)
    : database_(database), bounds_(bounds), layers_(1) {
    for (Kind kind = 0; kind < database.alphabet.size(); ++kind) {
        admitted_.push_back(bounds.admits(database.alphabet, first, kind) ? 1 : 0);
    }
    auto& layer = layers_.front();
    std::size_t links = 0;
    for (std::uint32_t graph = 0; graph < database.graphs.size(); ++graph) {
        const auto& own = database.graphs[graph];
        links += own.link_count();
        for (Node node = 0; node < own.size(); ++node) {
            const auto starts = own.links(node, first);
            if (starts.empty()) continue;
            const std::uint32_t root = layer.nodes.size();
            layer.nodes.push_back(bit_of(node));
            for (const auto& link : own.links(node)) {
                if (admitted_[link.kind] == 0) continue;
                bucket(forward_step(0, 1, link.kind)).push_back({graph, root, link.to, node});
            }
        }
    }
    max_entries_ = (std::size_t{1} << 21U) + 16 * links;
    empty_buckets(layer);
}

std::vector<EmbeddingLists::Entry>& EmbeddingLists::bucket(Step step) {
    for (std::size_t i = 0; i < buckets_used_; ++i) {
        if (buckets_[i].step == step) return buckets_[i].entries;
    }
    if (buckets_used_ == buckets_.size()) buckets_.emplace_back();
    auto& fresh = buckets_[buckets_used_++];
    fresh.step = step;
    fresh.entries.clear();
    return fresh.entries;
}

void EmbeddingLists::empty_buckets(Layer& layer) {
    const auto used = std::span(buckets_).first(std::exchange(buckets_used_, 0));
    std::ranges::sort(used, {}, &Bucket::step);
    for (const auto& [step, entries] : used) {
        if (entries.size() < bounds_.min_support) continue;
        make_room(layer.entries, layer.used + entries.size());
        std::ranges::copy(entries, layer.entries.data() + layer.used);
        close(layer, step, layer.used + entries.size());
    }
}

/// Keeps the entries up to `end` as an extension if it is frequent.
void EmbeddingLists::close(Layer& layer, Step step, std::size_t end) const {
    if (end - layer.used < bounds_.min_support) return;
    std::uint32_t support = 1;
    for (auto i = layer.used + 1; i < end; ++i) {
        support += layer.entries[i].graph != layer.entries[i - 1].graph ? 1 : 0;
    }
    if (support < bounds_.min_support) return;
    layer.extensions.push_back({step, support, layer.used, end});
    layer.used = end;
}

Node EmbeddingLists::number_of(Node node, std::uint32_t embedding) const {
    for (auto length = code_.size();; --length) {
        const auto& entry = owns_[length - 1][embedding];
        if (entry.to == node) return to_of(code_[length - 1]);
        if (length == 1) return entry.detail == node ? 0 : no_node;
        embedding = entry.parent;
    }
}

bool EmbeddingLists::look_from_newest(const Layer& layer) {
    const auto last = code_.back();
    const auto newest = to_of(last);
    const auto way_back = database_.alphabet[kind_of(last)].reverse;
    Word path = bit_of(newest);
    for (auto i = code_.size(); i-- > 0;) {
        if (is_forward(code_[i]) && (path & bit_of(to_of(code_[i]))) != 0) {
            path |= bit_of(from_of(code_[i]));
        }
    }
    const auto own = owns_.back();
    std::size_t seen = 0;
    for (std::uint32_t i = 0; i < own.size() && seen <= max_entries_; ++i) {
        const auto [graph, parent, node, from] = own[i];
        const auto links = database_.graphs[graph].links(node);
        seen += links.size();
        for (const auto& [kind, to, copies] : links) {
            const auto left = copies - (to == from && kind == way_back ? 1 : 0);
            if (left == 0 || admitted_[kind] == 0) continue;
            const auto known = (layer.nodes[i] & bit_of(to)) == 0 ? no_node : number_of(to, i);
            if (known == no_node) {
                bucket(forward_step(newest, nodes_ % no_node, kind))
                    .push_back({graph, i, to, node});
            } else if ((path & bit_of(known)) != 0) {
                bucket(backward_step(newest, known, kind)).push_back({graph, i, to, left});
            }
        }
    }
    return seen <= max_entries_;
}

void EmbeddingLists::join(Layer& layer, Step step, std::span<const Entry> others) {
    const auto own = owns_.back();
    const bool needs_new_node = is_forward(code_.back());
    const std::uint32_t uses_copy = !is_forward(step) && step == code_.back() ? 1 : 0;
    auto end = layer.used;
    auto first = others.begin();
    for (std::uint32_t i = 0; i < own.size() && end <= max_entries_; ++i) {
        const auto& entry = own[i];
        while (first != others.end() && first->parent < entry.parent) ++first;
        for (auto other = first; other != others.end() && other->parent == entry.parent; ++other) {
            if (needs_new_node ? other->to == entry.to : uses_copy == 1 && other->detail == 1) {
                continue;
            }
            make_room(layer.entries, end + 1);
            layer.entries[end++] = {entry.graph, i, other->to, other->detail - uses_copy};
        }
    }
    work_ += own.size() + end - layer.used;
    is_too_long_ = is_too_long_ || end > max_entries_;
    close(layer,
          is_forward(step) ? forward_step(from_of(step), nodes_ % no_node, kind_of(step)) : step,
          end);
}

bool EmbeddingLists::push(std::size_t extension) {
    if (layers_.size() == code_.size() + 1) layers_.emplace_back();
    const auto& before = layers_[code_.size()];
    auto& layer = layers_[code_.size() + 1];
    const auto list = [&](const Extension& one) {
        return std::span(before.entries).subspan(one.begin, one.end - one.begin);
    };
    const auto step = before.extensions[extension].step;
    const auto own = owns_.emplace_back(list(before.extensions[extension]));
    code_.push_back(step);
    layer.used = 0;
    layer.extensions.clear();
    layer.nodes.resize(own.size());
    for (std::size_t i = 0; i < own.size(); ++i) {
        layer.nodes[i] = before.nodes[own[i].parent] | bit_of(own[i].to);
    }
    work_ += own.size();
    if (is_forward(step)) {
        ++nodes_;
        if (!look_from_newest(layer)) return false;
        empty_buckets(layer);
    }
    // The extensions before this one have left the rightmost path, or would make a smaller code.
    for (const auto& later : std::span(before.extensions).subspan(extension)) {
        join(layer, later.step, list(later));
    }
    if (nodes_ == max_pattern_nodes) {
        std::erase_if(layer.extensions, [](const Extension& one) { return is_forward(one.step); });
    }
    return !is_too_long_;
}

void EmbeddingLists::pop() {
    if (is_forward(code_.back())) --nodes_;
    code_.pop_back();
    owns_.pop_back();
}

}  // namespace tutti::mining
