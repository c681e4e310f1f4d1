#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <map>
#include <span>

#include "formats/models/readers.hpp"
#include "formats/models/writers.hpp"
#include "tutti/core/collections.hpp"
#include "tutti/core/error.hpp"
#include "tutti/core/name_key.hpp"
#include "tutti/core/scanner.hpp"
#include "tutti/core/text.hpp"
#include "tutti/model/condition.hpp"
#include "tutti/model/logic.hpp"
#include "tutti/table/delimited.hpp"

namespace tutti {
namespace {

/// The format has no start states, so they travel in comments, which other tools pass over.
constexpr std::string_view start_comment = "# tutti start:";

class ExpressionParser {
public:
    using Resolve = std::function<ElementId(std::string_view)>;

    ExpressionParser(Scanner& scanner, Resolve resolve)
        : scanner_(scanner), resolve_(std::move(resolve)) {}

    Term whole() {
        auto term = disjunction();
        if (scanner_.sees(",")) {
            scanner_.fail("probabilistic rules are not supported; give one rule");
        }
        if (!scanner_.at_end()) scanner_.fail("expected '&', '|' or the end of the line");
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
        if (scanner_.accept("!") || accept_word("not")) {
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
    Resolve resolve_;
};

std::string_view code_of(std::string_view line) {
    return line.substr(0, line.find('#'));
}

std::string definition_of(const Model& model, ElementId id) {
    const auto& variable = model[id].variable;
    if (!model[id].updatable()) return fmt::format("{0}, {0}", variable);
    const auto rule = print_boolean_rule(model, id);
    // The bare name would make it an input, which is never drawn.
    return fmt::format("{}, {}", variable, rule == variable ? '(' + rule + ')' : rule);
}

std::string start_lines(const Model& model, std::size_t first) {
    std::string lines;
    for (const auto& element : std::span(model.elements).subspan(first)) {
        const auto& start = element.starts.front();
        if (start.kind == Start::Kind::random) continue;
        lines += fmt::format("{} {}={}\n", start_comment, element.variable, start.level);
    }
    return lines;
}

class BnetFile : public ModelFile {
public:
    explicit BnetFile(const InputFile& file) : name_(file.name) {
        const auto text = decode_text(file);
        for (const auto line : lines_of(text)) lines_.emplace_back(line);

        // Targets first, so that they keep the file's order and inputs follow.
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            at_line(line, [&] { declare(line); });
        }
        for (std::size_t id = 0; id < line_of_.size(); ++id) {
            at_line(line_of_[id], [&] { define(id); });
        }
        parse_at({name_}, [&] { check_element_count(read_.size()); });
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            at_line(line, [&] { read_starts(line); });
        }
        set_model(std::move(read_));
    }

    std::string_view extension() const override { return ".bnet"; }

    std::string rewritten(const Model& extended) const override {
        auto lines = lines_;
        for (std::size_t id = 0; id < extended.size(); ++id) {
            if (!is_changed(extended, id)) continue;
            auto& line = id < line_of_.size() ? lines[line_of_[id]] : lines.emplace_back();
            const auto comment = line.substr(code_of(line).size());
            line = definition_of(extended, ElementId(id)) + (comment.empty() ? "" : "  " + comment);
        }
        return fmt::format("{}\n{}", fmt::join(lines, "\n"), start_lines(extended, model().size()));
    }

private:
    void at_line(std::size_t line, const std::function<void()>& action) const {
        parse_at(place_of_line(name_, line + 1), action);
    }

    void declare(std::size_t line) {
        const auto code = trim(code_of(lines_[line]));
        if (code.empty() || (line_of_.empty() && name_key(code).starts_with("TARGETSF"))) return;
        Scanner scanner(code);
        const auto target = scanner.take_word();
        scanner.expect(",", "write each line as: target, rule");
        if (const auto id = element_named(target); id < line_of_.size()) {
            throw InputError(
                fmt::format("'{}' is also defined on line {}; keep one of the two rules", target,
                            line_of_[id] + 1));
        }
        line_of_.push_back(line);
    }

    void define(std::size_t id) {
        Scanner scanner(code_of(lines_[line_of_[id]]));
        const auto target = scanner.take_word();
        scanner.accept(",");
        if (trim(scanner.rest()) == target) return;
        auto term =
            ExpressionParser(scanner, [&](auto name) { return element_named(name); }).whole();
        read_.elements[id].rules.positive.items.push_back({std::move(term)});
    }

    ElementId element_named(std::string_view name) {
        const auto [entry, is_new] = ids_.try_emplace(std::string(name), read_.size());
        if (is_new) read_.elements.push_back(free_input(entry->first));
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

}  // namespace

std::unique_ptr<ModelFile> open_bnet(const InputFile& file) {
    return std::make_unique<BnetFile>(file);
}

std::string print_boolean_rule(const Model& model, ElementId id) {
    return print_expression(model, thresholds_of(model, id).front(), false);
}

std::string write_bnet(const Model& model) {
    std::string text = "targets, factors\n";
    for (std::size_t id = 0; id < model.size(); ++id) {
        text += definition_of(model, ElementId(id)) + '\n';
    }
    return text + start_lines(model, 0);
}

}  // namespace tutti
