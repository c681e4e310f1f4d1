// Entry points for libFuzzer. A parser may accept its input or throw an InputError, and nothing
// else.

#include <cstdlib>
#include <fstream>

#include "fuzz/parsers.hpp"
#include "tutti/error.hpp"

namespace tutti::testing {
namespace {

Parsers parsers() {
    auto all = model_parsers();
    all.merge(knowledge_parsers());
    return all;
}

void write_first_inputs() {
    for (const auto& [name, parser] : parsers()) {
        fs::create_directories("corpus/" + name);
        for (std::size_t i = 0; i < parser.first_inputs.size(); ++i) {
            std::ofstream("corpus/" + name + "/first-" + std::to_string(i))
                << parser.first_inputs[i];
        }
    }
}

}  // namespace
}  // namespace tutti::testing

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const auto parse = [] {
        if (const char* name = std::getenv("PARSER")) {
            return tutti::testing::parsers().at(name).parse;
        }
        tutti::testing::write_first_inputs();
        std::_Exit(0);
    }();
    try {
        parse({data, size});
    } catch (const tutti::InputError&) {
        return 0;
    }
    return 0;
}
