#include "features/extend/mapping_file.hpp"

#include <fmt/core.h>

#include "base/core/name_index.hpp"
#include "base/table/table.hpp"
#include "model/condition.hpp"
#include "model/names.hpp"

namespace tutti {

std::unordered_map<std::string, std::optional<ElementId>> read_name_mapping(const InputFile& file,
                                                                            const Model& model) {
    const Headers name_headers{"name", "event name", "entity", "from"};
    const Headers variable_headers{"variable", "element", "to"};
    const Table table(file, {name_headers, variable_headers});
    const auto name = table.require(name_headers);
    const auto variable = table.require(variable_headers);

    const auto variables = element_index(model);
    const auto element_named = [&](std::string_view text) -> std::optional<ElementId> {
        if (const auto id = variables.find(text)) return ElementId(*id);
        if (means_nothing(text) || is_one_of(text, {"new"}) || text.ends_with("_ext")) {
            return std::nullopt;
        }
        return find_element(model, text);
    };
    std::unordered_map<std::string, std::optional<ElementId>> mapping;
    for (const auto row : table.data_rows()) {
        const auto element = table.parse(row, variable, element_named);
        if (mapping.try_emplace(std::string(table.cell(row, name)), element).first->second !=
            element) {
            throw InputError(table.place(row),
                             fmt::format("{} is mapped otherwise above; keep one row",
                                         excerpt(table.cell(row, name))));
        }
    }
    return mapping;
}

}  // namespace tutti
