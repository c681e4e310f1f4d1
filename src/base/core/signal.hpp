#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace tutti {

/// Row 0 of a run is its start state, and row t the state after step t.
using Row = std::uint32_t;

/// Truth in a single run, as the one-lane case of a lane mask: all bits are set, or none.
using Truth = unsigned;

constexpr Truth truth(bool holds) {
    return holds ? ~Truth{} : Truth{};
}

/// A value over the rows of a run, stored only where it changes. The last piece never ends.
template <class Value>
class Signal {
public:
    /// Starts again from row 0, keeping the memory.
    void reset(const Value& initial) {
        size_ = 0;
        push(0, initial);
    }

    /// Sets the value from `row` on. Rows must not decrease; setting one twice keeps the later.
    void set(Row row, const Value& value) {
        if (value == values_[size_ - 1]) return;
        if (row == starts_[size_ - 1]) {
            values_[size_ - 1] = value;
            if (size_ > 1 && value == values_[size_ - 2]) --size_;
        } else {
            push(row, value);
        }
    }

    std::size_t size() const { return size_; }
    Row start(std::size_t piece) const { return starts_[piece]; }
    const Value& value(std::size_t piece) const { return values_[piece]; }

    const Value& at(Row row) const {
        const auto* first = starts_.data();
        return values_[std::upper_bound(first, first + size_, row) - first - 1];
    }

    /// Where the piece after this one starts, or `never`.
    Row end(std::size_t piece) const { return piece + 1 < size_ ? starts_[piece + 1] : never; }
    static constexpr Row never = ~Row{};

private:
    void push(Row row, const Value& value) {
        if (size_ == starts_.size()) [[unlikely]] {
            grow();
        }
        starts_[size_] = row;
        values_[size_] = value;
        ++size_;
    }

    [[gnu::noinline]] void grow() {
        starts_.resize(2 * size_ + 4);
        values_.resize(starts_.size());
    }

    std::vector<Row> starts_;
    std::vector<Value> values_;
    std::size_t size_ = 0;
};

}  // namespace tutti
