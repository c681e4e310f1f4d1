#include "model/io/model_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "model/dynamics.hpp"
#include "model/io/biorecipe_cells.hpp"
#include "model/io/readers.hpp"
#include "model/logic.hpp"
#include "model/names.hpp"
#include "model/rule_syntax.hpp"
#include "tutti/error.hpp"
#include "tutti/model_text.hpp"

namespace tutti {

void check_rewritable(const ModelFile& file, const ModelFamily& family) {
    const auto& old = family.baseline.elements;
    const auto target = std::ranges::find_if(old, [](const Element& one) { return !one.table; });
    if (target == old.end()) return;
    // Ordinary names are all written alike, so the first stands for them.
    constexpr std::size_t most_tried = 100;
    Extension edges;
    for (auto id = old.size(); id < family.size() && edges.size() < most_tried; ++id) {
        if (edges.empty() || is_unportable_name(family[ElementId(id)].variable)) {
            edges.push_back({ElementId(target - old.begin()), Sign::positive, ElementId(id)});
        }
    }
    file.rewritten(extend_model(family, edges).model);
}

bool ModelFile::is_changed(const Model& extended, std::size_t id) const {
    if (id >= model_.size()) return true;
    const auto& before = model_.elements[id].rules;
    const auto& after = extended.elements[id].rules;
    return before.positive != after.positive || before.negative != after.negative;
}

std::vector<Sheet> ModelFile::as_sheets() const {
    Sheet sheet{
        "Model",
        {{"Element Name", "Element Type", "Element IDs", "Variable", "Positive Regulation Rule",
          "Negative Regulation Rule", "Levels", "State List 0", "Increment", "Balancing"}}};
    for (std::size_t id = 0; id < model_.size(); ++id) {
        const auto element = in_push_style(model_, ElementId(id));
        sheet.rows.push_back({
            element.identity.name,
            element.identity.type,
            joined(element.identity.ids, ","),
            element.variable,
            print_rule(element.rules.positive, model_),
            print_rule(element.rules.negative, model_),
            std::to_string(element.levels),
            print_start(element.starts.front()),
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

std::string first_few(std::vector<std::string> names) {
    constexpr std::size_t most = 10;
    if (names.size() <= most) return joined(names, ", ");
    const auto more = names.size() - most;
    names.resize(most);
    return fmt::format("{} and {} more", joined(names, ", "), more);
}

bool has_constant_rule(const Element& element) {
    return element.updatable() && mentions_in(element).empty();
}

void start_constants_at_their_values(Model& model) {
    std::vector<Level> state(model.size());
    for (std::size_t id = 0; id < model.size(); ++id) {
        auto& element = model.elements[id];
        if (element.starts[0].kind != Start::Kind::random || !has_constant_rule(element)) continue;
        const auto end_from = [&](int level) {
            state[id] = static_cast<Level>(level);
            for (int step = 0; step < element.levels; ++step) {
                state[id] = next_level(model, ElementId(id), state);
            }
            return state[id];
        };
        // A rule that only holds the element where it is has no value.
        if (const auto end = end_from(0); end == end_from(element.top())) element.starts = {{end}};
    }
}

void name_variables(Model& model) {
    std::set<std::string> taken;
    std::map<std::string, std::size_t> uses;
    for (const auto& element : model.elements) {
        taken.insert(element.variable);
        if (!element.identity.file_id.empty()) ++uses[variable_for(element.identity.name)];
    }
    for (auto& element : model.elements) {
        if (element.identity.file_id.empty()) continue;
        auto variable = variable_for(element.identity.name);
        if (variable.empty()) continue;
        if ((uses[variable] > 1 || taken.contains(variable)) &&
            element.variable == element.identity.file_id) {
            variable += '_' + element.variable;
        }
        if (is_unportable_name(variable)) variable.insert(0, "_");
        while (!taken.insert(variable).second) variable += '_';
        element.variable = std::move(variable);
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

Model parse_model(const std::string& name, const std::string& bytes, const std::string& encoding) {
    auto file = unpack({name, bytes}).front();
    file.encoding = encoding;
    return open_model(file)->model();
}

}  // namespace tutti
