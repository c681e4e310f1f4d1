#include "support/generator.hpp"

#include <fmt/core.h>

#include "base/core/collections.hpp"
#include "model/io/model_file.hpp"
#include "model/logic.hpp"
#include "support/files.hpp"

namespace tutti::testing {

std::string Generator::terms(int variables, int depth) {
    auto text = term(variables, depth);
    while (chance(0.5)) text += "," + term(variables, depth);
    return text;
}

std::string Generator::term(int variables, int depth) {
    if (depth > 0 && chance(0.25)) return "(" + terms(variables, depth - 1) + ")";
    if (depth > 0 && chance(0.1)) {
        const auto necessary = terms(variables, depth - 1);
        return "{" + necessary + "}[" + terms(variables, depth - 1) + "]";
    }
    auto text = chance(0.3) ? "!" + variable(variables) : variable(variables);
    return text + one_of({"", "", "", "", "", "^", "=0", "=1"});
}

std::string Generator::rule(int variables) {
    auto text = terms(variables, 2);
    return chance(0.15) ? "{" + terms(variables, 1) + "}," + text : text;
}

std::string Generator::arithmetic_rule(int variables) {
    std::string text;
    do {
        text += text.empty() ? "" : "+";
        text += one_of({"", "0.25*", "2*", "1&.5*", "-1&0*", "3*!4~", "0&1*?"});
        text += variable(variables);
        if (chance(0.3)) text += "*" + term(variables, 0);
    } while (chance(0.5));
    return text;
}

Term Generator::condition(const Model& model, int depth) {
    if (depth == 0 || chance(0.3)) {
        const ElementId id(below(static_cast<int>(model.size())));
        return reaches(model, id, 1 + below(model[id].top()));
    }
    const std::vector parts{condition(model, depth - 1), negation(condition(model, depth - 1))};
    return chance(0.5) ? all_of(parts) : any_of(parts);
}

Model Generator::target_model(int elements, int most_levels) {
    auto result = model(elements, most_levels);
    for (auto& element : result.elements) {
        element.response = {Style::target};
        element.rules = {};
        if (chance(0.25)) continue;
        element.rules.positive =
            target_rule(mapped(indices(element.top()), [&](auto) { return condition(result, 2); }));
    }
    return result;
}

Model Generator::model(int elements, int most_levels) {
    return open_model({"random.csv", model_text(elements, most_levels)})->model();
}

std::string Generator::model_text(int elements, int most_levels) {
    auto rows = model_header();
    for (int i = 0; i < elements; ++i) {
        const int levels = 2 + below(most_levels - 1);
        auto start = chance(0.2) ? "r" : std::to_string(below(levels));
        while (chance(0.15)) {
            const int level = below(levels);
            start += fmt::format(",{}[{}]", level, one_of({1, 7, 40, 255, 256, 257}));
        }
        rows += fmt::format("v{};", i);
        rows += (chance(0.6) ? rule(elements) : "") + ';';
        rows += (chance(0.4) ? rule(elements) : "") + ';';
        rows += fmt::format("{};{};", levels, start);
        rows += one_of({";", ";", "0;", "0.5;", "2;"});
        rows += one_of({";", ";", "none;"});
        rows += one_of({"\n", "\n", "increase,0\n", "none\n"});
    }
    return rows;
}

ModelFamily Generator::family(int elements, int most_levels) {
    const int levels = 2 + below(most_levels - 1);
    return {chance(0.3) ? target_model(elements, most_levels) : model(elements, most_levels),
            {{"n0"}, {"n1"}, {"n2"}, {"n3"}},
            {levels, static_cast<Level>(below(levels)), static_cast<Level>(below(levels))}};
}

Extension Generator::extension(const ModelFamily& family, int edges) {
    const auto any_element = [&] { return ElementId(below(static_cast<int>(family.size()))); };
    Extension extension;
    for (int i = 0; i < edges; ++i) {
        extension.push_back({any_element(), one_of({Sign::positive, Sign::negative}), any_element(),
                             one_of({Join::by_or, Join::by_and})});
    }
    sort_unique(extension);
    return extension;
}

std::string Generator::comparison(int variables) {
    auto text = variable(variables);
    if (chance(0.2)) {
        text += one_of({"+", "-", "*"});
        text += variable(variables);
    }
    text += one_of({"==", "==", "~=", "<", "<=", ">", ">="});
    return text + (chance(0.15) ? variable(variables) : std::to_string(below(3)));
}

std::string Generator::formula(int variables, int depth, int longest_bound) {
    if (depth == 0) return chance(0.05) ? one_of({"true", "false"}) : comparison(variables);
    const auto first = "(" + formula(variables, below(depth), longest_bound) + ")";
    const auto second = "(" + formula(variables, depth - 1, longest_bound) + ")";
    const int to = below(longest_bound + 1);
    const auto bound =
        chance(0.5) ? fmt::format("[{}]", to) : fmt::format("[{},{}]", below(to + 1), to);
    return one_of<std::string>({"~" + second, "X" + second, first + "->" + second,
                                first + "&" + second, first + "|" + second, "F" + bound + second,
                                "G" + bound + second, first + "U" + bound + second,
                                second + "U" + bound + first});
}

}  // namespace tutti::testing
