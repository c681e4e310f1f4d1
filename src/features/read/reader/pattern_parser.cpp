#include "base/core/enum_names.hpp"
#include "base/core/scanner.hpp"
#include "base/core/text.hpp"
#include "features/read/reader/pattern.hpp"

namespace tutti::reading {
namespace {

using Kind = Pattern::Kind;

constexpr auto trait_names = enum_names<Trait>({{Trait::entity, "entity"},
                                                {Trait::molecule, "molecule"},
                                                {Trait::protein, "protein"},
                                                {Trait::process, "process"},
                                                {Trait::site, "site"},
                                                {Trait::location, "location"},
                                                {Trait::cell, "cell"},
                                                {Trait::several, "several"},
                                                {Trait::complex, "complex"},
                                                {Trait::lost, "lost"},
                                                {Trait::antibody, "antibody"},
                                                {Trait::joined, "joined"},
                                                {Trait::trigger, "trigger"},
                                                {Trait::regulation, "regulation"},
                                                {Trait::mutation, "mutation"}});

Path made(Kind kind, std::vector<Path> parts = {}) {
    return std::make_shared<const Pattern>(Pattern{.kind = kind, .parts = std::move(parts)});
}

class PatternParser {
public:
    PatternParser(std::string_view text, Vocabulary& vocabulary, const NamedPaths& paths)
        : scanner_(text), vocabulary_(vocabulary), paths_(paths) {}

    Path whole() {
        auto pattern = choice();
        if (!scanner_.at_end()) scanner_.fail("this bracket was never opened");
        return pattern;
    }

private:
    Path choice() {
        std::vector<Path> options{sequence()};
        while (scanner_.accept("|")) options.push_back(sequence());
        if (options.size() == 1) return options[0];
        // A choice of arcs is one step, which is much quicker.
        Pattern step{.kind = options[0]->kind};
        for (const auto& option : options) {
            if (option->kind != step.kind || step.kind > Kind::up) {
                return made(Kind::choice, options);
            }
            step.terms.add(option->terms);
        }
        return std::make_shared<const Pattern>(std::move(step));
    }

    Path sequence() {
        std::vector<Path> parts;
        do {
            auto part = scanner_.nested([&] { return atom(); });
            if (scanner_.accept("?")) {
                part = made(Kind::optional, {part});
            } else if (scanner_.accept("*")) {
                part = made(Kind::repeat, {part});
            }
            parts.push_back(std::move(part));
        } while (!scanner_.at_end() && !scanner_.sees("|") && !scanner_.sees(")") &&
                 !scanner_.sees("}"));
        return parts.size() == 1 ? parts[0] : made(Kind::sequence, parts);
    }

    Path atom() {
        if (scanner_.accept("!")) {
            return made(Kind::not_ahead, {scanner_.nested([&] { return atom(); })});
        }
        if (scanner_.accept("(")) return closed_by(")");
        if (scanner_.accept("{")) return made(Kind::ahead, {closed_by("}")});
        if (scanner_.accept("[")) return test();
        if (scanner_.accept("$")) {
            const auto position = scanner_.position();
            const auto found = paths_.find(scanner_.take_word());
            if (found == paths_.end()) scanner_.fail_at(position, "no such path is defined above");
            return found->second;
        }
        const bool is_upward = scanner_.accept("<");
        const auto label = scanner_.take_word();
        if (label.empty()) scanner_.fail("expected a label, a preposition or a bracket");
        if (label == "any") return made(Kind::any);
        if (label == "child") return made(Kind::child);
        if (label == "next") return made(Kind::next);
        if (label == "previous") return made(Kind::previous);
        Pattern step{.kind = is_upward ? Kind::up : Kind::down};
        step.terms.add(vocabulary_.add(label));
        return std::make_shared<const Pattern>(std::move(step));
    }

    Path closed_by(std::string_view bracket) {
        auto pattern = choice();
        scanner_.expect(bracket, "close the bracket");
        return pattern;
    }

    Path test() {
        Pattern pattern{.kind = Kind::test};
        while (!scanner_.accept("]")) {
            if (scanner_.at_end()) scanner_.fail("close the bracket");
            const auto item = scanner_.rest().substr(0, scanner_.rest().find_first_of("] \t\n"));
            add_item(pattern, item);
            scanner_.accept(item);
        }
        return std::make_shared<const Pattern>(std::move(pattern));
    }

    void add_item(Pattern& pattern, std::string_view item) {
        if (item.size() > 1 && item[0] == ':') {
            const auto* found = std::ranges::find(trait_names, item.substr(1));
            if (found == trait_names.end()) scanner_.fail("there is no such trait");
            pattern.traits |= 1U << (found - trait_names.begin());
        } else if (item[0] >= 'A' && item[0] <= 'Z') {
            pattern.tags |= tags_like(item);
        } else {
            vocabulary_.add_to(pattern.terms, item);
        }
    }

    TagSet tags_like(std::string_view item) const {
        TagSet found = 0;
        for (std::size_t tag = 0; tag < tag_names.size(); ++tag) {
            const auto name = tag_names[tag];
            if (item.ends_with('*') ? name.starts_with(item.substr(0, item.size() - 1))
                                    : name == item) {
                found |= TagSet{1} << tag;
            }
        }
        if (found == 0) scanner_.fail("there is no such tag; write words in lower case");
        return found;
    }

    Scanner scanner_;
    Vocabulary& vocabulary_;
    const NamedPaths& paths_;
};

}  // namespace

Path parse_pattern(std::string_view text, Vocabulary& vocabulary, const NamedPaths& paths) {
    return PatternParser(text, vocabulary, paths).whole();
}

}  // namespace tutti::reading
