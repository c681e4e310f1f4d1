#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "knowledge/statement.hpp"

namespace tutti::reading {

/// Bytes of a paper's text; the end is exclusive.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    bool contains(Span other) const { return begin <= other.begin && other.end <= end; }
    bool overlaps(Span other) const { return begin < other.end && other.begin < end; }
    auto operator<=>(const Span&) const = default;
};

/// A title, heading, paragraph or caption. No sentence runs past its end.
struct Passage {
    Span span;
    std::string section{};
    bool is_title = false;
};

struct Paper {
    std::string id;  ///< what its files and rows are called
    References references{};
    std::string text{};
    std::vector<Passage> passages{};  ///< the parts of the text to read, in order
    std::vector<Span> noise{};        ///< citations and cross-references, in order
    bool is_plain_text = false;       ///< whether `text` is the whole of the user's file
    /// In order. Where given, these are the only proteins of the shared tasks' events.
    std::optional<std::vector<Span>> proteins{};

    std::string_view at(Span span) const {
        return std::string_view(text).substr(span.begin, span.end - span.begin);
    }
};

/// Converts between bytes of UTF-8 and the characters that other tools' files count.
class CharacterIndex {
public:
    explicit CharacterIndex(std::string_view text);

    std::uint32_t character_at(std::uint32_t byte) const;
    /// Absent past the end of the text.
    std::optional<std::uint32_t> byte_at(std::uint32_t character) const;

private:
    std::vector<std::uint32_t> starts_;
};

}  // namespace tutti::reading
