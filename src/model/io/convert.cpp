#include "model/io/convert.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "model/io/model_format.hpp"
#include "model/io/readers.hpp"
#include "model/logic.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

Element restated(const Model& model, ElementId id, std::size_t scenario, Dialect dialect) {
    auto element = model[id];
    if (element.levels > 2 && !dialect.multi_valued) {
        throw InputError(fmt::format("it has {} levels", element.levels));
    }
    const auto start = element.starts[scenario];
    element.starts = {
        {start.level, start.kind == Start::Kind::random ? start.kind : Start::Kind::given}};
    element.response = {Style::target};
    if (!element.updatable() && start.kind != Start::Kind::pinned) return element;

    if (!element.turn.group.empty()) throw InputError("it is in an update group");
    if (element.turn.rate != 1 && !dialect.has_rates) throw InputError("it has an update rate");
    Thresholds pinned(start.level, truth_value(true));
    pinned.resize(element.top(), truth_value(false));
    element.rules = {
        target_rule(start.kind == Start::Kind::pinned ? pinned : thresholds_of(model, id)), {}};
    element.table.reset();
    element.delays = {};
    return element;
}

}  // namespace

void refuse_to_write(std::string_view format, const Element& element, std::string_view reason) {
    throw InputError(
        fmt::format("{} cannot keep the rules of '{}': {}; change that, or choose "
                    "another format",
                    format, element.variable, reason));
}

Model in_target_style(const Model& model, std::size_t scenario, Dialect dialect) {
    return {mapped(indices(model.size()), [&](std::size_t id) {
        try {
            return restated(model, ElementId(id), scenario, dialect);
        } catch (const InputError& error) {
            refuse_to_write(dialect.name, model.elements[id], error.what());
        }
    })};
}

std::vector<std::string> lost_in_target_style(const Model& model, std::size_t scenario,
                                              Dialect dialect) {
    std::vector<std::string> lost;
    const auto note_if_any = [&](const char* what, auto has) {
        if (std::ranges::any_of(model.elements, has)) lost.emplace_back(what);
    };
    if (model.scenarios() > 1) lost.push_back(fmt::format("the scenarios other than {}", scenario));
    note_if_any("toggles",
                [&](const Element& one) { return !one.starts[scenario].toggles.empty(); });
    note_if_any("a random start under a constant rule", [&](const Element& one) {
        return has_constant_rule(one) && one.starts[scenario].kind == Start::Kind::random;
    });
    note_if_any("update ranks", [](const Element& one) { return one.turn.rank != 0; });
    note_if_any("update probabilities",
                [](const Element& one) { return one.turn.probability != Turn{}.probability; });
    note_if_any("the file's own ids (elements go by their names)", [&](const Element& one) {
        return !dialect.keeps_file_ids && !one.identity.file_id.empty();
    });
    return lost;
}

Conversion convert_model(const ModelFile& source, const std::string& name, std::size_t scenario) {
    const auto ending = lower_case(name.substr(std::min(name.rfind('.'), name.size())));
    std::vector<std::string> known;
    for (const auto& format : model_formats()) {
        for (const auto own : split(format.endings, " ")) {
            if (own == ending) return format.write(source, name, scenario);
            known.emplace_back(own);
        }
    }
    throw InputError({name},
                     "the format is not known; end the name with one of " + joined(known, ", "));
}

}  // namespace tutti
