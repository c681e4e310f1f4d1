#include "model/io/convert.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "base/table/workbook.hpp"
#include "model/io/readers.hpp"
#include "model/io/writers.hpp"
#include "model/logic.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

/// What a format of target-level rules can hold.
struct Dialect {
    std::string_view name;
    bool multi_valued;
    bool has_rates;
};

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

[[noreturn]] void refuse(std::string_view format, const Element& element, std::string_view reason) {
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
            refuse(dialect.name, model.elements[id], error.what());
        }
    })};
}

std::vector<std::string> lost_in_target_style(const Model& model, std::size_t scenario) {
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
    return lost;
}

std::vector<std::string> lost_in_text(const ModelFile& source) {
    auto lost = source.extras();
    if (source.as_sheets().size() > 1) lost.emplace_back("the other sheets");
    return lost;
}

/// For the formats that call an element by its variable alone.
std::vector<std::string> and_file_ids(std::vector<std::string> lost, const Model& model) {
    if (std::ranges::any_of(model.elements,
                            [](const Element& one) { return !one.identity.file_id.empty(); })) {
        lost.emplace_back("the file's own ids (elements go by their names)");
    }
    return lost;
}

std::string as_text(const ModelFile& source, char separator) {
    for (const auto& element : source.model().elements) {
        if (element.table) {
            refuse("A text file", element, "its truth table needs a sheet of its own");
        }
    }
    const auto sheets = source.as_sheets();
    std::string text;
    for (const auto& cells : sheets.front().rows) {
        text += delimited_line(mapped(cells, as_plain_text), separator);
    }
    return text;
}

}  // namespace

Conversion converted(const ModelFile& source, const std::string& name, std::size_t scenario) {
    const auto& model = source.model();
    const auto dot = std::min(name.rfind('.'), name.size());
    const auto ends_with = [&](std::initializer_list<std::string_view> endings) {
        return is_one_of(name.substr(dot), endings);
    };
    const auto file = [&](std::string bytes) {
        return std::vector{file_holding(name, std::move(bytes))};
    };

    if (ends_with({".xlsx"})) return {file(new_workbook(source.as_sheets())), source.extras()};
    if (ends_with({".csv"})) return {file(as_text(source, ',')), lost_in_text(source)};
    if (ends_with({".tsv"})) return {file(as_text(source, '\t')), lost_in_text(source)};
    if (ends_with({".sif"})) return {file(write_sif(model)), {}};
    if (ends_with({".graphml"})) return {file(write_graphml(model)), {}};

    const auto lost = lost_in_target_style(model, scenario);
    if (ends_with({".bnet"})) {
        return {file(write_bnet(in_target_style(model, scenario, {".bnet", false, false}))),
                and_file_ids(lost, model)};
    }
    if (ends_with({".sbml", ".xml"})) {
        return {file(write_sbml_qual(in_target_style(model, scenario, {"SBML-qual", true, false}))),
                lost};
    }
    if (ends_with({".bnd"})) {
        const auto boolean = in_target_style(model, scenario, {"MaBoSS", false, true});
        return {{file_holding(name, write_maboss_network(boolean)),
                 file_holding(name.substr(0, dot) + ".cfg", write_maboss_settings(boolean))},
                and_file_ids(lost, model)};
    }
    throw InputError({name},
                     "the format is not known; end the name with .xlsx, .csv, .tsv, .bnet, "
                     ".sbml, .bnd, .sif or .graphml");
}

}  // namespace tutti
