#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "model/io/bnet_lines.hpp"
#include "model/io/readers.hpp"
#include "base/core/collections.hpp"
#include "tutti/error.hpp"
#include "base/core/name_key.hpp"
#include "base/core/scanner.hpp"
#include "base/core/text.hpp"
#include "base/table/delimited.hpp"

namespace tutti {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::size_t bytes_looked_at = 1U << 16U;

Lines code_lines(std::string_view start) {
    auto lines = mapped(split(start, "\r\n"), [](auto line) { return trim(code_of(line)); });
    if (start.size() == bytes_looked_at && lines.size() > 1) lines.pop_back();
    std::erase(lines, "");
    return lines;
}

bool looks_like_bnet(const Lines& lines, const std::string& ending) {
    if (lines.empty()) return false;
    if (is_bnet_header(lines.front())) return true;
    // Without its header, the file still differs from a table in having no Variable column.
    const auto is_pair = [](std::string_view line) { return split(line, ",").size() == 2; };
    const auto any_line = [&](auto test) { return std::ranges::any_of(lines, test); };
    if (!is_pair(lines.front()) ||
        any_line([](auto line) { return name_key(line).find("VARIABLE") != std::string::npos; })) {
        return false;
    }
    return any_line([](auto line) { return line.find_first_of("&|!") != std::string::npos; }) ||
           (!is_one_of(ending, {".csv", ".tsv"}) && std::ranges::all_of(lines, is_pair));
}

bool is_equation(std::string_view line) {
    Scanner scanner(line);
    return !scanner.take_word().empty() && line.find_first_of(",;\t") == std::string_view::npos &&
           (scanner.sees("=") || scanner.sees(":") || scanner.sees("(t") ||
            ((scanner.accept("*") || scanner.accept("'")) && scanner.sees("=")));
}

void refuse_equations(const Lines& lines, const std::string& file_name) {
    if (2 * std::ranges::count_if(lines, is_equation) <= std::ssize(lines)) return;
    throw InputError({file_name},
                     "rules written as equations, as in BooleanNet's 'C* = A and not B', cannot be "
                     "read; save them as a .bnet file with lines such as 'C, A & !B', and give "
                     "start values there in a line such as '# tutti start: A=1, B=0'");
}

[[noreturn]] void refuse_ginsim(const std::string& file_name) {
    throw InputError({file_name},
                     "GINsim models cannot be read; export it from GINsim as SBML-qual");
}

void note_case_variants(const InputFile& file, const Model& model) {
    if (!file.notes) return;
    std::map<std::string, std::string_view> first_spellings;
    std::vector<std::string> pairs;
    for (const auto& element : model.elements) {
        const auto& variable = element.variable;
        const auto [first, is_new] = first_spellings.emplace(upper_case(variable), variable);
        if (!is_new) pairs.push_back(fmt::format("{} and {}", first->second, variable));
    }
    if (pairs.empty()) return;
    file.note({file.name}, "names that differ only in case are different elements: " +
                               first_few(std::move(pairs)));
}

std::unique_ptr<ModelFile> open_in_its_format(const InputFile& file) {
    refuse_unreadable_model_format(file.name);
    const auto ending = format_ending(file.name);
    const auto decoded = is_utf16_or_32(file.bytes) ? decode_text(file) : "";
    const auto start =
        std::string_view(decoded.empty() ? file.bytes : decoded).substr(0, bytes_looked_at);
    if (ending == ".sbml" || ending == ".xml" || trim(start).starts_with('<')) {
        if (start.find("<gxl") != std::string_view::npos) refuse_ginsim(file.name);
        return open_sbml_qual(file);
    }
    if (ending == ".xlsx" || is_zip(start)) return open_biorecipe(file);
    const auto lines = code_lines(start);
    refuse_equations(lines, file.name);
    return ending == ".bnet" || looks_like_bnet(lines, ending) ? open_bnet(file)
                                                               : open_biorecipe(file);
}

}  // namespace

bool is_utf16_or_32(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
           bytes.starts_with("\0\0\xfe\xff"sv);
}

void refuse_unreadable_model_format(const std::string& file_name) {
    const auto ending = format_ending(file_name);
    if (ending == ".bnd") {
        throw InputError({file_name},
                         "MaBoSS models cannot be read; export it as SBML-qual or .bnet");
    }
    if (ending == ".zginml" || ending == ".ginml") refuse_ginsim(file_name);
}

std::unique_ptr<ModelFile> open_model(const InputFile& file) {
    auto opened = open_in_its_format(file);
    note_case_variants(file, opened->model());
    return opened;
}

}  // namespace tutti
