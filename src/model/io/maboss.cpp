#include <fmt/core.h>

#include "base/core/text.hpp"
#include "model/io/model_format.hpp"
#include "model/io/writers.hpp"
#include "model/names.hpp"
#include "tutti/error.hpp"

namespace tutti {

std::string write_maboss_network(const Model& model) {
    std::string text;
    for (std::size_t id = 0; id < model.size(); ++id) {
        const auto& element = model.elements[id];
        const auto& name = element.variable;
        if (is_unportable_name(name) || is_one_of(name, {"node", "xor"})) {
            throw InputError(
                fmt::format("'{}' cannot be a node's name in MaBoSS; rename it", name));
        }
        text += fmt::format("Node {} {{\n", name);
        if (element.updatable()) {
            text += fmt::format(
                "  logic = {0};\n  rate_up = @logic ? $u_{1} : 0;\n  rate_down = @logic ? 0 : "
                "$d_{1};\n",
                print_boolean_rule(model, ElementId(id)), name);
        } else {
            text += "  rate_up = 0;\n  rate_down = 0;\n";
        }
        text += "}\n\n";
    }
    return text;
}

std::string write_maboss_settings(const Model& model) {
    std::string text = "// One unit of time is one update of each node of rate 1, on average.\n";
    for (const auto& element : model.elements) {
        if (element.updatable()) {
            text +=
                fmt::format("$u_{0} = {1};\n$d_{0} = {1};\n", element.variable, element.turn.rate);
        }
    }
    text += "\n// A node without a start state starts at random.\n";
    for (const auto& element : model.elements) {
        const auto& start = element.starts.front();
        if (start.kind != Start::Kind::random) {
            text += fmt::format("{}.istate = {};\n", element.variable, start.level);
        }
    }
    return text +
           "\ntime_tick = 0.5;\nmax_time = 40;\nsample_count = 10000;\ndiscrete_time = 0;\n"
           "use_physrandgen = 0;\nseed_pseudorandom = 1;\nthread_count = 1;\n";
}

ModelFormat maboss_format() {
    return {.endings = ".bnd",
            .recognises = [](const ModelFileStart& start) { return start.ending == ".bnd"; },
            .write =
                [](const ModelFile& source, const std::string& name, std::size_t scenario) {
                    constexpr Dialect dialect{"MaBoSS", false, true, false};
                    const auto model = in_target_style(source.model(), scenario, dialect);
                    return Conversion{{file_holding(name, write_maboss_network(model)),
                                       file_holding(name.substr(0, name.rfind('.')) + ".cfg",
                                                    write_maboss_settings(model))},
                                      lost_in_target_style(source.model(), scenario, dialect)};
                },
            .refusal = "MaBoSS models cannot be read; export it as SBML-qual or .bnet"};
}

}  // namespace tutti
