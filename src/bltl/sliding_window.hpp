#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "base/core/signal.hpp"

namespace tutti {

/// Folds a signal over a window that slides along it, in time linear in its pieces. The window is
/// kept as two parts: an older one with every suffix folded, and a running fold of the newer one.
template <class Value>
class SlidingWindow {
public:
    /// Sets `output`, for rows 0 to `last_row`, to the associative `combine` of the pieces in that
    /// row's window. `end_reaches(r)` is the first row whose window ends at row r or later, and
    /// `start_reaches(r)` the first whose window starts there or later.
    template <class Combine, class StartReaches, class EndReaches>
    void fold(const Signal<Value>& input, Row last_row, StartReaches start_reaches,
              EndReaches end_reaches, Combine combine, Signal<Value>& output) {
        output.reset(input.value(0));
        const auto pieces = input.size();
        if (pieces == 1) return;
        if (suffixes_.size() < pieces) grow(pieces);

        // The window holds the pieces [head, tail); its newer part begins at `split`.
        std::size_t head = 0;
        std::size_t split = 0;
        std::size_t tail = 0;
        const auto when = [&](auto reaches, std::size_t piece) {
            return piece < pieces ? reaches(input.start(piece)) : Signal<Value>::never;
        };
        Row next_entry = 0;
        Row next_exit = when(start_reaches, 1);
        Value newer{};
        for (Row row = 0; row <= last_row; row = std::min(next_entry, next_exit)) {
            while (next_exit <= row) next_exit = when(start_reaches, ++head + 1);
            for (; next_entry <= row; next_entry = when(end_reaches, ++tail)) {
                newer = tail == split ? input.value(tail) : combine(newer, input.value(tail));
            }
            if (head > split) {
                split = tail;
                suffixes_[tail - 1] = input.value(tail - 1);
                for (auto piece = tail - 1; piece-- > head;) {
                    suffixes_[piece] = combine(input.value(piece), suffixes_[piece + 1]);
                }
            }
            if (head == split) {
                output.set(row, newer);
            } else {
                output.set(row, split == tail ? suffixes_[head] : combine(suffixes_[head], newer));
            }
        }
    }

private:
    [[gnu::noinline]] void grow(std::size_t pieces) { suffixes_.resize(2 * pieces); }

    std::vector<Value> suffixes_;
};

}  // namespace tutti
