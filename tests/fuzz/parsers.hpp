#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace tutti::testing {

struct Parser {
    std::function<void(const std::string&)> parse;
    std::vector<std::string> first_inputs;
};

using Parsers = std::map<std::string, Parser>;

Parsers model_parsers();
Parsers knowledge_parsers();

inline std::string example_text(const std::string& name) {
    return file_at(example(name)).bytes;
}

}  // namespace tutti::testing
