#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <span>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"
#include "base/core/scanner.hpp"
#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "model/condition.hpp"
#include "model/io/bnet_lines.hpp"
#include "model/io/model_format.hpp"
#include "model/io/readers.hpp"
#include "model/io/writers.hpp"
#include "model/logic.hpp"
#include "model/names.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

/// The format has no start states, so they travel in comments, which other tools pass over.
constexpr std::string_view start_comment = "# tutti start:";

bool is_plain_name(std::string_view name) {
    return std::ranges::all_of(name, is_name_character);
}

class ExpressionParser {
public:
    using Resolve = std::function<ElementId(std::string_view)>;

    /// `odd_names` are the targets, longest first, that hold more than letters, digits and `_`.
    ExpressionParser(Scanner& scanner, std::span<const std::string> odd_names, Resolve resolve)
        : scanner_(scanner), odd_names_(odd_names), resolve_(std::move(resolve)) {}

    Term whole() {
        auto term = disjunction();
        if (scanner_.sees(",")) {
            scanner_.fail("probabilistic rules are not supported; give one rule");
        }
        if (!scanner_.at_end()) {
            scanner_.fail(
                "expected '&', '|' or the end of the line; a name with more than letters, digits "
                "and '_' in it needs a line of its own");
        }
        return term;
    }

private:
    Term disjunction() {
        std::vector<Term> terms;
        do {
            terms.push_back(conjunction());
        } while (scanner_.accept("||") || scanner_.accept("|") || accept_word("or"));
        return any_of(std::move(terms));
    }

    Term conjunction() {
        std::vector<Term> terms;
        do {
            terms.push_back(unary());
        } while (scanner_.accept("&&") || scanner_.accept("&") || accept_word("and"));
        return all_of(std::move(terms));
    }

    Term unary() {
        for (const auto& name : odd_names_) {
            if (!scanner_.sees(name)) continue;
            const auto after = scanner_.rest().substr(name.size());
            if (!after.empty() && is_name_character(after.front())) continue;
            scanner_.accept(name);
            return {Regulator{resolve_(name)}};
        }
        if (scanner_.accept("!") || scanner_.accept("~") || accept_word("not")) {
            return negation(scanner_.nested([&] { return unary(); }));
        }
        if (scanner_.accept("(")) {
            auto inner = scanner_.nested([&] { return disjunction(); });
            scanner_.expect(")", "close the bracket");
            return inner;
        }
        const auto start = scanner_.position();
        const auto word = scanner_.take_word();
        if (word.empty()) scanner_.fail("expected a name, 0 or 1");
        if (is_one_of(word, {"0", "1", "false", "true"})) {
            return truth_value(is_one_of(word, {"1", "true"}));
        }
        if (scanner_.sees("(") || scanner_.sees("[")) {
            scanner_.fail_at(start, "functions and time delays are not supported; use !, & and |");
        }
        return {Regulator{resolve_(word)}};
    }

    bool accept_word(std::string_view word) {
        return is_one_of(Scanner(scanner_).take_word(), {word}) && !scanner_.take_word().empty();
    }

    Scanner& scanner_;
    std::span<const std::string> odd_names_;
    Resolve resolve_;
};

std::string definition_of(const Model& model, ElementId id) {
    const auto& variable = model[id].variable;
    if (!model[id].updatable()) return fmt::format("{0}, {0}", variable);
    const auto rule = print_boolean_rule(model, id);
    // The bare name would make it an input, which is never drawn.
    return fmt::format("{}, {}", variable, rule == variable ? '(' + rule + ')' : rule);
}

std::string start_line(const Element& element) {
    const auto& start = element.starts.front();
    if (start.kind == Start::Kind::random) return {};
    return fmt::format("{} {}={}\n", start_comment, element.variable, start.level);
}

class BnetFile : public ModelFile {
public:
    explicit BnetFile(const InputFile& file) : name_(file.name) {
        auto plain = plain_bnet_lines(decode_text(file));
        lines_ = std::move(plain.lines);

        // Targets first, so that they keep the file's order and inputs follow.
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            if (line != plain.header) at_line(line, [&] { declare(line); });
        }
        std::ranges::sort(odd_names_, std::greater{}, &std::string::size);
        for (std::size_t id = 0; id < line_of_.size(); ++id) {
            at_line(line_of_[id], [&] { define(id); });
        }
        parse_at({name_}, [&] { check_element_count(read_.size()); });
        name_variables(read_);
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            at_line(line, [&] { read_starts(line); });
        }
        start_constants_at_their_values(read_);
        note_inputs_without_lines(file);
        set_model(std::move(read_));
    }

    std::string_view extension() const override { return ".bnet"; }

    std::string rewritten(const Model& extended) const override {
        const auto written = with_file_ids(extended, model().size());
        auto lines = lines_;
        std::string starts;
        for (std::size_t id = 0; id < extended.size(); ++id) {
            if (!is_changed(extended, id)) continue;
            auto& line = id < line_of_.size() ? lines[line_of_[id]] : lines.emplace_back();
            const auto comment = line.substr(code_of(line).size());
            line = definition_of(written, ElementId(id)) + (comment.empty() ? "" : "  " + comment);
            // A constant's start followed from the rule that it no longer has.
            if (id >= model().size() || has_constant_rule(model().elements[id])) {
                starts += start_line(written.elements[id]);
            }
        }
        return fmt::format("{}\n{}", fmt::join(lines, "\n"), starts);
    }

private:
    void at_line(std::size_t line, const std::function<void()>& action) const {
        parse_at(place_of_line(name_, line + 1), action);
    }

    std::string_view target_of(std::size_t line) const {
        const auto code = code_of(lines_[line]);
        return trim(code.substr(0, code.find(',')));
    }

    void declare(std::size_t line) {
        const auto code = trim(code_of(lines_[line]));
        if (code.empty()) return;
        const auto target = target_of(line);
        if (target.empty() || target == code) {
            throw InputError("expected a name and ','; write each line as: target, rule");
        }
        if (const auto at = target.find_first_of("&|!~()[]=*"); at != std::string_view::npos) {
            throw InputError(fmt::format("the name {} holds a '{}'; use letters, digits and '_'",
                                         excerpt(target), target[at]));
        }
        if (is_one_of(target, {"true", "false", "not"})) {
            throw InputError(fmt::format(
                "'{}' is a word of the rules, so it can be no name; rename it", target));
        }
        if (!is_plain_name(target)) odd_names_.emplace_back(target);
        if (const auto id = element_named(target); id < line_of_.size()) {
            throw InputError(
                fmt::format("'{}' is also defined on line {}; keep one of the two rules", target,
                            line_of_[id] + 1));
        }
        line_of_.push_back(line);
    }

    void define(std::size_t id) {
        Scanner scanner(code_of(lines_[line_of_[id]]));
        const auto target = target_of(line_of_[id]);
        scanner.accept(target);
        scanner.accept(",");
        if (trim(scanner.rest()) == target) return;
        auto term = ExpressionParser(scanner, odd_names_, [&](auto name) {
                        return element_named(name);
                    }).whole();
        read_.elements[id].rules.positive.items.push_back({std::move(term)});
    }

    static Element new_input(const std::string& name) {
        if (is_plain_name(name) || variable_for(name).empty()) return free_input(name);
        // It gets its variable once all names are known.
        auto element = free_input(variable_for(name));
        element.variable.clear();
        element.identity.name = element.identity.file_id = name;
        return element;
    }

    void note_inputs_without_lines(const InputFile& file) const {
        std::vector<std::string> names;
        for (const auto& element : std::span(read_.elements).subspan(line_of_.size())) {
            if (element.starts[0].kind == Start::Kind::random) names.push_back(element.variable);
        }
        if (names.empty()) return;
        file.note({name_}, fmt::format("{} no rule, and unless set {} at random: {}",
                                       counted(names.size(), "input has", "inputs have"),
                                       names.size() == 1 ? "starts" : "start", first_few(names)));
    }

    ElementId element_named(std::string_view name) {
        const auto [entry, is_new] = ids_.try_emplace(std::string(name), read_.size());
        if (is_new) read_.elements.push_back(new_input(entry->first));
        check_element_count(read_.size());
        return entry->second;
    }

    void read_starts(std::size_t line) {
        const auto text = trim(lines_[line]);
        if (!text.starts_with(start_comment)) return;
        for (const auto& setting :
             parse_settings(text.substr(start_comment.size()), read_, Start::Kind::given)) {
            read_.elements[setting.element].starts = {{setting.level}};
        }
    }

    std::string name_;
    std::vector<std::string> lines_;
    std::vector<std::size_t> line_of_;  ///< by element, for those that have a line
    std::map<std::string, ElementId> ids_;
    std::vector<std::string> odd_names_;
    Model read_;
};

std::string print_expression(const Model& model, const Term& term, bool nested) {
    if (const auto* regulator = std::get_if<Regulator>(&term.form)) {
        return (regulator->negated ? "!" : "") + model[regulator->element].variable;
    }
    const auto* combination = std::get_if<Combination>(&term.form);
    if (combination == nullptr) return term == truth_value(true) ? "1" : "0";
    const auto parts = mapped(combination->terms, [&](const Term& inner) {
        return print_expression(model, inner, true);
    });
    const auto text = joined(parts, combination->kind == Combination::Kind::all ? " & " : " | ");
    return nested ? '(' + text + ')' : text;
}

bool looks_like_bnet(const ModelFileStart& start) {
    const auto& ending = start.ending;
    const auto& lines = start.lines;
    if (ending == ".bnet") return true;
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

}  // namespace

std::unique_ptr<ModelFile> open_bnet(const InputFile& file) {
    return std::make_unique<BnetFile>(file);
}

std::string print_boolean_rule(const Model& model, ElementId id) {
    return print_expression(model, thresholds_of(model, id).front(), false);
}

std::string write_bnet(const Model& model) {
    std::string text = "targets, factors\n";
    std::string starts;
    for (std::size_t id = 0; id < model.size(); ++id) {
        const auto& element = model.elements[id];
        if (is_unportable_name(element.variable)) {
            throw InputError(fmt::format(
                "'{}' cannot be a name in .bnet, where none begins with a digit or is a word of "
                "logic; rename it",
                element.variable));
        }
        text += definition_of(model, ElementId(id)) + '\n';
        starts += start_line(element);
    }
    return text + starts;
}

ModelFormat bnet_format() {
    return {.endings = ".bnet",
            .recognises = looks_like_bnet,
            .open = open_bnet,
            .write = [](const ModelFile& source, const std::string& name, std::size_t scenario) {
                constexpr Dialect dialect{".bnet", false, false, false};
                const auto model = in_target_style(source.model(), scenario, dialect);
                return Conversion{{file_holding(name, write_bnet(model))},
                                  lost_in_target_style(source.model(), scenario, dialect)};
            }};
}

}  // namespace tutti
