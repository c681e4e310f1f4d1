#include <algorithm>

#include "base/core/scanner.hpp"
#include "base/core/text.hpp"
#include "model/io/model_format.hpp"

namespace tutti {
namespace {

bool is_equation(std::string_view line) {
    Scanner scanner(line);
    return !scanner.take_word().empty() && line.find_first_of(",;\t") == std::string_view::npos &&
           (scanner.sees("=") || scanner.sees(":") || scanner.sees("(t") ||
            ((scanner.accept("*") || scanner.accept("'")) && scanner.sees("=")));
}

bool holds_equations(const ModelFileStart& start) {
    return 2 * std::ranges::count_if(start.lines, is_equation) > std::ssize(start.lines);
}

bool looks_like_ginsim(const ModelFileStart& start) {
    return is_one_of(start.ending, {".zginml", ".ginml"}) ||
           (trim(start.text).starts_with('<') && start.text.find("<gxl") != std::string_view::npos);
}

}  // namespace

ModelFormat ginsim_format() {
    return {.endings = {},
            .recognises = looks_like_ginsim,
            .refusal = "GINsim models cannot be read; export it from GINsim as SBML-qual"};
}

ModelFormat equations_format() {
    return {.endings = {},
            .recognises = holds_equations,
            .refusal =
                "rules written as equations, as in BooleanNet's 'C* = A and not B', cannot be "
                "read; save them as a .bnet file with lines such as 'C, A & !B', and give "
                "start values there in a line such as '# tutti start: A=1, B=0'"};
}

}  // namespace tutti
