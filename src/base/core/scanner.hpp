#pragma once

#include <cstddef>
#include <string_view>

namespace tutti {

/// A cursor over a rule or a formula. It skips white space and reports faults by position.
class Scanner {
public:
    /// Parsers recurse once for each level, so this limit protects the stack.
    static constexpr std::size_t max_nesting = 200;

    explicit Scanner(std::string_view text) : text_(text) { advance(0); }

    std::size_t position() const { return position_; }
    bool at_end() const { return position_ == text_.size(); }
    bool sees(std::string_view token) const { return rest().starts_with(token); }
    std::string_view rest() const { return text_.substr(position_); }

    bool accept(std::string_view token);
    void expect(std::string_view token, std::string_view remedy);

    /// Letters, digits and underscores; empty if none are next.
    std::string_view take_word();
    /// "12", "1.5" or ".5"; empty if none is next.
    std::string_view take_decimal();

    /// Runs `parse` one level deeper.
    template <class Parse>
    auto nested(Parse&& parse) {
        if (depth_ == max_nesting) fail_as_too_deep();
        const Descent descent(depth_);
        return parse();
    }

    [[noreturn]] void fail(std::string_view message) const { fail_at(position_, message); }
    [[noreturn]] void fail_at(std::size_t position, std::string_view message) const;

private:
    struct Descent {
        std::size_t& depth;

        explicit Descent(std::size_t& outer) : depth(outer) { ++depth; }
        ~Descent() { --depth; }
    };

    std::string_view advance(std::size_t length);
    [[noreturn]] void fail_as_too_deep() const;

    std::string_view text_;
    std::size_t position_ = 0;
    std::size_t depth_ = 0;
};

}  // namespace tutti
