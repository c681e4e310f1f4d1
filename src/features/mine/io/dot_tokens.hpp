#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

namespace tutti {

/// A cursor over Graphviz's DOT language. It skips white space and comments.
class DotTokens {
public:
    DotTokens(std::string_view text, const std::string& file_name);

    bool at_end() const { return position_ == text_.size(); }
    bool sees(char mark) const { return !at_end() && text_[position_] == mark; }
    bool accept(std::string_view mark) {
        if (!sees(mark[0]) || text_.substr(position_, mark.size()) != mark) return false;
        advance(mark.size());
        return true;
    }
    void expect(std::string_view mark);
    /// An unquoted word, in any letter case.
    bool accept_keyword(std::string_view word);

    /// A word, a number or a quoted text. It stays valid as long as the cursor.
    std::string_view take_id();

    [[noreturn]] void fail(std::string_view message) const;

private:
    void advance(std::size_t length);
    std::string_view take_quoted();
    std::string_view take_html();

    std::string_view text_;
    const std::string& file_name_;
    std::size_t position_ = 0;
    std::deque<std::string> rewritten_;
};

}  // namespace tutti
