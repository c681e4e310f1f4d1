#include "tutti/formats/model_file.hpp"

#include <fmt/core.h>

#include "formats/models/readers.hpp"
#include "tutti/core/error.hpp"
#include "tutti/core/name_key.hpp"
#include "tutti/core/text.hpp"
#include "tutti/model/logic.hpp"
#include "tutti/model/rule_syntax.hpp"

namespace tutti {
namespace {

bool looks_like_bnet(std::string_view start) {
    for (const auto line : split(start, "\r\n")) {
        if (line.starts_with('#')) continue;
        if (name_key(line).starts_with("TARGETSF")) return true;
        // Without its header, the file still differs from a table in having no Variable column.
        return start.find_first_of("&|") != std::string_view::npos &&
               split(line, ",").size() == 2 &&
               name_key(start).find("VARIABLE") == std::string::npos;
    }
    return false;
}

}  // namespace

std::unique_ptr<ModelFile> open_model(const InputFile& file) {
    const auto ending = format_ending(file.name);
    const auto start = trim(std::string_view(file.bytes).substr(0, 1U << 16U));
    if (ending == ".bnd") {
        throw InputError({file.name},
                         "MaBoSS models cannot be read; export it as SBML-qual or .bnet");
    }
    if (ending == ".sbml" || ending == ".xml" || start.starts_with('<')) {
        return open_sbml_qual(file);
    }
    if (ending == ".bnet" || (ending != ".xlsx" && looks_like_bnet(start))) return open_bnet(file);
    return open_biorecipe(file);
}

bool ModelFile::is_changed(const Model& extended, std::size_t id) const {
    if (id >= model_.size()) return true;
    const auto& before = model_.elements[id].rules;
    const auto& after = extended.elements[id].rules;
    return before.positive != after.positive || before.negative != after.negative;
}

std::vector<Sheet> ModelFile::as_sheets() const {
    Sheet sheet{"Model",
                {{"Element Name", "Element IDs", "Variable", "Positive Regulation Rule",
                  "Negative Regulation Rule", "Levels", "State List 0", "Increment", "Balancing"}}};
    for (std::size_t id = 0; id < model_.size(); ++id) {
        const auto element = in_push_style(model_, ElementId(id));
        const auto& start = element.starts.front();
        sheet.rows.push_back({
            element.identity.name,
            joined(element.identity.ids, ","),
            element.variable,
            print_rule(element.rules.positive, model_),
            print_rule(element.rules.negative, model_),
            std::to_string(element.levels),
            start.kind == Start::Kind::random ? "r" : std::to_string(start.level),
            print_decimal(element.response.increment),
            element.response.balancing == Balancing::hold ? "none" : "",
        });
    }
    return {sheet};
}

void check_element_count(std::size_t count) {
    if (count == 0 || count > max_elements) {
        throw InputError(fmt::format("a model needs from 1 to {} elements, and this has {}",
                                     max_elements, count == 0 ? "none" : "more"));
    }
}

Element free_input(std::string variable) {
    check_variable(variable);
    Element element{std::move(variable)};
    element.identity.name = element.variable.substr(element.variable.starts_with("v_") ? 2 : 0);
    element.response.style = Style::target;
    element.starts = {{0, Start::Kind::random}};
    return element;
}

}  // namespace tutti
