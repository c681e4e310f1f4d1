#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <type_traits>
#include <utility>
#include <vector>

namespace tutti {

template <class T>
void sort_unique(std::vector<T>& items) {
    std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Where `item` stands, or would stand, in a sorted list.
template <class T>
std::size_t rank_in(const std::vector<T>& sorted, const T& item) {
    return std::lower_bound(sorted.begin(), sorted.end(), item) - sorted.begin();
}

/// 0, 1, ..., count - 1.
inline std::vector<std::size_t> indices(std::size_t count) {
    std::vector<std::size_t> all(count);
    std::iota(all.begin(), all.end(), std::size_t{0});
    return all;
}

template <class Items, class Function>
auto mapped(const Items& items, Function&& function) {
    std::vector<std::decay_t<decltype(function(*items.begin()))>> results;
    results.reserve(items.size());
    for (const auto& item : items) results.push_back(function(item));
    return results;
}

template <class T, class Items>
void append(std::vector<T>& list, const Items& items) {
    list.insert(list.end(), items.begin(), items.end());
}

/// The longest half-open spans of 0 to count - 1 on which `accepts` is true.
template <class Index, class Accepts>
std::vector<std::pair<Index, Index>> spans_where(Index count, const Accepts& accepts) {
    std::vector<std::pair<Index, Index>> spans;
    for (Index i = 0; i < count; ++i) {
        if (!accepts(i)) continue;
        if (spans.empty() || spans.back().second != i) spans.emplace_back(i, i);
        ++spans.back().second;
    }
    return spans;
}

constexpr std::size_t divide_up(std::size_t dividend, std::size_t divisor) {
    return (dividend + divisor - 1) / divisor;
}

}  // namespace tutti
