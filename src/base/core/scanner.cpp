#include "base/core/scanner.hpp"

#include <fmt/core.h>

#include "base/core/text.hpp"
#include "tutti/error.hpp"

namespace tutti {

bool Scanner::accept(std::string_view token) {
    if (!sees(token)) return false;
    advance(token.size());
    return true;
}

void Scanner::expect(std::string_view token, std::string_view remedy) {
    if (!accept(token)) fail(fmt::format("expected '{}'; {}", token, remedy));
}

std::string_view Scanner::take_word() {
    auto end = position_;
    while (end < text_.size() && is_name_character(text_[end])) ++end;
    return advance(end - position_);
}

std::string_view Scanner::take_decimal() {
    const auto digit_at = [&](std::size_t i) { return i < text_.size() && is_digit(text_[i]); };
    auto end = position_;
    while (digit_at(end)) ++end;
    if (digit_at(end + 1) && text_[end] == '.') ++end;
    while (digit_at(end)) ++end;
    return advance(end - position_);
}

void Scanner::fail_at(std::size_t position, std::string_view message) const {
    throw InputError(
        fmt::format("at position {} of {}: {}", position + 1, excerpt(text_), message));
}

std::string_view Scanner::advance(std::size_t length) {
    const auto taken = text_.substr(position_, length);
    position_ += length;
    position_ += leading_space(text_.substr(position_));
    return taken;
}

void Scanner::fail_as_too_deep() const {
    fail(fmt::format("nested more than {} deep; write it with fewer levels", max_nesting));
}

}  // namespace tutti
