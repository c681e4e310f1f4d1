#pragma once

#include <cstddef>
#include <cstdint>

namespace tutti {

/// An index into one kind of list. It subscripts like a number, but no number becomes one unasked.
template <class Tag>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}

    constexpr operator std::size_t() const { return index_; }

    void fields(auto&& visit) { visit(index_); }

private:
    std::uint32_t index_ = 0;
};

}  // namespace tutti
