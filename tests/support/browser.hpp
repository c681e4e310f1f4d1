#pragma once

#include <nlohmann/json_fwd.hpp>

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "support/program.hpp"

namespace tutti::testing {

/// Headless Chromium without a network, driven through its DevTools protocol over two pipes.
class Browser {
public:
    Browser();
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;
    ~Browser();

    /// Returns the seconds until the page has loaded and its script has run.
    double open(const fs::path& page);
    /// The value of a JavaScript expression.
    nlohmann::json evaluate(const std::string& expression);

    /// Console messages, exceptions and dialogs since the page was opened.
    const std::vector<std::string>& complaints() const { return complaints_; }
    /// What the page has asked for, besides itself.
    const std::vector<std::string>& requests() const { return requests_; }

private:
    nlohmann::json call(const std::string& method, const nlohmann::json& parameters);
    nlohmann::json next_message();

    Scratch scratch_;
    std::unique_ptr<Running> chromium_;
    int commands_ = -1;
    int answers_ = -1;
    std::string unread_;
    std::string session_;
    int calls_ = 0;
    bool loaded_ = false;
    std::string address_;
    std::vector<std::string> complaints_;
    std::vector<std::string> requests_;
};

}  // namespace tutti::testing
