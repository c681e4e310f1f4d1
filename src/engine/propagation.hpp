#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "tutti/digraph.hpp"

namespace tutti {

/// Repeats a revision of elements until nothing changes. An element is revised again only after one
/// of its regulators has changed.
class Propagation {
public:
    Propagation() = default;
    Propagation(std::size_t elements, std::span<const Arc> influences)
        : targets_(elements), is_due_(elements) {
        for (const auto& [from, to] : influences) targets_[from].push_back(to);
    }

    /// Starts with the elements that `is_due` names. `revise` tells whether it changed its element.
    void run(const auto& is_due, const auto& revise) {
        for (std::size_t id = 0; id < targets_.size(); ++id) {
            if (is_due(id)) enqueue(id);
        }
        while (!next_.empty()) {
            std::swap(current_, next_);
            next_.clear();
            for (const auto id : current_) {
                is_due_[id] = 0;
                if (!revise(id)) continue;
                for (const auto target : targets_[id]) enqueue(target);
            }
        }
    }

private:
    void enqueue(std::size_t id) {
        if (std::exchange(is_due_[id], 1) == 0) next_.push_back(id);
    }

    std::vector<std::vector<std::size_t>> targets_;
    std::vector<std::uint8_t> is_due_;
    std::vector<std::size_t> current_;
    std::vector<std::size_t> next_;
};

}  // namespace tutti
