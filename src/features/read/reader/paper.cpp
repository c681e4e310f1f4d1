#include "features/read/reader/paper.hpp"

#include "base/core/collections.hpp"

namespace tutti::reading {

CharacterIndex::CharacterIndex(std::string_view text) {
    starts_.reserve(text.size() + 1);
    for (std::uint32_t byte = 0; byte < text.size(); ++byte) {
        if ((static_cast<unsigned char>(text[byte]) & 0xC0U) != 0x80U) starts_.push_back(byte);
    }
    starts_.push_back(text.size());
}

std::uint32_t CharacterIndex::character_at(std::uint32_t byte) const {
    return rank_in(starts_, byte);
}

std::optional<std::uint32_t> CharacterIndex::byte_at(std::uint32_t character) const {
    if (character >= starts_.size()) return std::nullopt;
    return starts_[character];
}

}  // namespace tutti::reading
