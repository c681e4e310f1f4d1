#include "model/io/model_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "model/io/bnet_lines.hpp"
#include "model/io/readers.hpp"
#include "tutti/error.hpp"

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

/// Throws if that format cannot be opened.
const ModelFormat& format_for(const std::string& file_name, std::string_view text) {
    const ModelFileStart start{format_ending(file_name), text, code_lines(text)};
    const auto& format = *std::ranges::find_if(model_formats(), [&](const ModelFormat& one) {
        return one.recognises != nullptr && one.recognises(start);
    });
    if (format.open == nullptr) throw InputError({file_name}, format.refusal);
    return format;
}

}  // namespace

// The one list of model formats, each defined as `<name>_format()`. The first that recognises a
// file opens it.
// clang-format off
#define TUTTI_MODEL_FORMATS(FORMAT) \
    FORMAT(maboss) \
    FORMAT(ginsim) \
    FORMAT(sbml_qual) \
    FORMAT(workbook) \
    FORMAT(equations) \
    FORMAT(bnet) \
    FORMAT(text_table) \
    FORMAT(sif) \
    FORMAT(graphml)
// clang-format on

#define TUTTI_DECLARE(name) ModelFormat name##_format();
TUTTI_MODEL_FORMATS(TUTTI_DECLARE)

std::span<const ModelFormat> model_formats() {
#define TUTTI_LIST(name) name##_format(),
    static const std::array formats{TUTTI_MODEL_FORMATS(TUTTI_LIST)};
    return formats;
}

void refuse_unreadable_model_format(const std::string& file_name) {
    format_for(file_name, {});
}

bool is_utf16_or_32(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
           bytes.starts_with("\0\0\xfe\xff"sv);
}

std::unique_ptr<ModelFile> open_model(const InputFile& file) {
    const auto decoded = is_utf16_or_32(file.bytes) ? decode_text(file) : "";
    const auto start =
        std::string_view(decoded.empty() ? file.bytes : decoded).substr(0, bytes_looked_at);
    auto opened = format_for(file.name, start).open(file);
    note_case_variants(file, opened->model());
    return opened;
}

}  // namespace tutti
