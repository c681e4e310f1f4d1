#include "model/names.hpp"

#include <algorithm>
#include <set>

#include "base/core/name_key.hpp"
#include "base/core/text.hpp"

namespace tutti {

NameIndex element_index(const Model& model) {
    NameIndex index(variables_of(model));
    for (std::size_t id = 0; id < model.size(); ++id) {
        const auto& file_id = model.elements[id].identity.file_id;
        if (!file_id.empty()) index.add_alias(file_id, id);
    }
    for (std::size_t id = 0; id < model.size(); ++id) {
        const auto& variable = model.elements[id].variable;
        if (variable.starts_with('_')) index.add_alias(variable.substr(1), id);
    }
    return index;
}

std::string variable_for(std::string_view name) {
    const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
    std::string variable;
    while (!name.empty()) {
        const auto length =
            std::max<std::ptrdiff_t>(std::ranges::find_if(name, is_ascii) - name.begin(), 1);
        const auto piece = name.substr(0, length);
        name.remove_prefix(length);
        const auto spelt =
            is_name_character(piece.front()) ? std::string(piece) : lower_case(name_key(piece));
        variable += spelt.empty() && !variable.empty() && !variable.ends_with('_') ? "_" : spelt;
    }
    while (variable.ends_with('_')) variable.pop_back();
    return std::ranges::any_of(variable, is_letter) ? variable : "";
}

bool is_unportable_name(std::string_view name) {
    return is_digit(name.front()) || is_one_of(name, {"and", "or", "not", "true", "false"});
}

Model with_file_ids(Model model, std::size_t first_new,
                    const std::function<bool(const std::string&)>& is_taken) {
    std::set<std::string> ids;
    for (std::size_t id = 0; id < model.size(); ++id) {
        auto& element = model.elements[id];
        auto& name = element.variable;
        if (!element.identity.file_id.empty()) name = element.identity.file_id;
        while (id >= first_new &&
               (is_unportable_name(name) || ids.contains(name) || (is_taken && is_taken(name)))) {
            name.insert(0, "_");
        }
        ids.insert(name);
    }
    return model;
}

}  // namespace tutti
