#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tutti {

/// From a text to a list of texts. It is a hash table in one block of bytes without pointers, so
/// it can be used straight from a mapped file. Values hold no zero bytes.
class TextIndex {
public:
    class Builder {
    public:
        /// A key's values keep their order; repeats and empty values are left out.
        void add(std::string_view key, std::string_view value);
        TextIndex build() const;

    private:
        struct Entry {
            std::uint64_t hash;
            std::size_t begin;
            std::size_t key_size;
            std::size_t value_size;
        };

        std::string text_;
        std::vector<Entry> entries_;
    };

    TextIndex() = default;
    /// `owner` keeps alive the bytes, which came from `bytes()`.
    TextIndex(std::shared_ptr<const void> owner, std::string_view bytes);

    std::string_view bytes() const { return bytes_; }
    bool empty() const { return bytes_.empty(); }
    std::size_t size() const;

    /// Empty if there is none.
    std::string_view first(std::string_view key) const;
    std::vector<std::string_view> all(std::string_view key) const;

    /// Each key with each of its values, the keys in no useful order.
    void for_each(const std::function<void(std::string_view, std::string_view)>& visit) const;

private:
    std::string_view values_of(std::string_view key) const;

    std::shared_ptr<const void> owner_;
    std::string_view bytes_;
};

}  // namespace tutti
