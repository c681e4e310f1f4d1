#include "features/mine/io/dot_tokens.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

bool is_id_character(char c) {
    return is_name_character(c) || c == '.' || static_cast<unsigned char>(c) >= 0x80;
}

}  // namespace

DotTokens::DotTokens(std::string_view text, const std::string& file_name)
    : text_(text), file_name_(file_name) {
    advance(0);
}

void DotTokens::advance(std::size_t length) {
    for (position_ += length; !at_end();) {
        const char c = text_[position_];
        if (c == ' ' || c == '\n' || c == '\t' || c == '\r') {
            ++position_;
        } else if (c == '#' || (c == '/' && text_.substr(position_, 2) == "//")) {
            position_ = std::min(text_.find('\n', position_), text_.size());
        } else if (c == '/' && text_.substr(position_, 2) == "/*") {
            const auto end = text_.find("*/", position_ + 2);
            if (end == std::string_view::npos) fail("this comment never ends; add */");
            position_ = end + 2;
        } else {
            return;
        }
    }
}

void DotTokens::expect(std::string_view mark) {
    if (!accept(mark)) fail(fmt::format("'{}' is missing", mark));
}

bool DotTokens::accept_keyword(std::string_view word) {
    const auto end = position_ + word.size();
    if (end > text_.size() || (text_[position_] | 0x20) != word[0] ||
        (end < text_.size() && is_id_character(text_[end])) ||
        !is_one_of(text_.substr(position_, word.size()), {word})) {
        return false;
    }
    advance(word.size());
    return true;
}

std::string_view DotTokens::take_id() {
    if (sees('<')) return take_html();
    if (sees('"')) {
        auto id = take_quoted();
        while (accept("+")) {
            std::string start(id);
            id = rewritten_.emplace_back(start.append(take_quoted()));
        }
        return id;
    }
    const auto first = position_ + (sees('-') ? 1 : 0);
    auto end = first;
    while (end < text_.size() && is_id_character(text_[end])) ++end;
    if (end == first) {
        const auto rest = text_.substr(position_);
        fail(at_end() ? "the file ends inside a graph; copy it again"
                      : fmt::format("a name should stand where {} does; put it in quotes",
                                    excerpt(rest.substr(0, rest.find('\n')))));
    }
    const auto id = text_.substr(position_, end - position_);
    advance(id.size());
    return id;
}

std::string_view DotTokens::take_quoted() {
    if (!sees('"')) fail("a quoted text is missing");
    auto end = position_ + 1;
    bool has_escapes = false;
    for (; end < text_.size() && text_[end] != '"'; ++end) {
        if (text_[end] != '\\') continue;
        has_escapes = true;
        ++end;
    }
    if (end >= text_.size()) fail("this quote is never closed");
    const auto raw = text_.substr(position_ + 1, end - position_ - 1);
    advance(raw.size() + 2);
    if (!has_escapes) return raw;
    auto& plain = rewritten_.emplace_back();
    for (std::size_t i = 0; i < raw.size(); ++i) {
        const bool is_escape = raw[i] == '\\' && std::string_view("\"\\\n").find(raw[i + 1]) < 3;
        if (is_escape) ++i;
        if (!is_escape || raw[i] != '\n') plain += raw[i];
    }
    return plain;
}

std::string_view DotTokens::take_html() {
    std::size_t depth = 0;
    for (auto end = position_; end < text_.size(); ++end) {
        if (text_[end] == '<') ++depth;
        if (text_[end] != '>' || --depth > 0) continue;
        const auto id = text_.substr(position_ + 1, end - position_ - 1);
        advance(id.size() + 2);
        return id;
    }
    fail("this '<' is never closed");
}

void DotTokens::fail(std::string_view message) const {
    const auto line = 1 + std::ranges::count(text_.substr(0, position_), '\n');
    throw InputError(place_of_line(file_name_, line), message);
}

}  // namespace tutti
