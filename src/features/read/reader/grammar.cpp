#include "features/read/reader/grammar.hpp"

#include <fmt/core.h>

#include "base/core/collections.hpp"
#include "base/core/enum_names.hpp"
#include "base/core/text.hpp"
#include "tutti/error.hpp"

namespace tutti::reading {
namespace {

constexpr auto sense_names = enum_names<Sense>({{Sense::modification, "modification"},
                                                {Sense::binding, "binding"},
                                                {Sense::translocation, "translocation"},
                                                {Sense::transcription, "transcription"},
                                                {Sense::amount, "amount"},
                                                {Sense::secretion, "secretion"},
                                                {Sense::degradation, "degradation"},
                                                {Sense::conversion, "conversion"},
                                                {Sense::positive, "positive"},
                                                {Sense::negative, "negative"},
                                                {Sense::neutral, "neutral"}});
constexpr auto slot_names = enum_names<Slot>({{Slot::theme, "theme"},
                                              {Slot::cause, "cause"},
                                              {Slot::partner, "partner"},
                                              {Slot::members, "members"},
                                              {Slot::site, "site"},
                                              {Slot::source, "source"},
                                              {Slot::destination, "destination"},
                                              {Slot::product, "product"}});
constexpr auto keywords =
    std::to_array<std::string_view>({"forms", "words", "path", "trigger", "rule", "name"});

template <class Enum>
Enum one_of(std::span<const std::string_view> names, std::string_view name) {
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return static_cast<Enum>(found - names.begin());
    const auto choices = mapped(names, [](std::string_view one) { return std::string(one); });
    throw InputError(fmt::format("{} is none of {}", excerpt(name), joined(choices, ", ")));
}

std::uint32_t senses_named(std::string_view name) {
    constexpr std::uint32_t simple = (1U << static_cast<unsigned>(Sense::positive)) - 1;
    if (name == "simple") return simple;
    if (name == "regulation") return ~simple;
    return 1U << one_of<unsigned>(sense_names, name);
}

/// "keyword heading = body", with its indented further lines.
struct Definition {
    Place place;
    std::string text;
    bool is_built_in = false;
};

void add_definitions(std::vector<Definition>& definitions, std::string_view name,
                     std::string_view text) {
    const auto first = definitions.size();
    std::size_t number = 0;
    for (auto line : lines_of(text)) {
        ++number;
        line = line.substr(0, line.find('#'));
        if (trim(line).empty()) continue;
        if (leading_space(line) == 0 || definitions.size() == first) {
            definitions.push_back({place_of_line(name, number), "", name.empty()});
        }
        (definitions.back().text += ' ') += trim(line);
    }
}

class GrammarReader {
public:
    GrammarReader(Grammar& grammar, Lexicon& lexicon)
        : grammar_(grammar), vocabulary_(grammar.vocabulary), lexicon_(lexicon) {}

    /// Words are read in a pass of their own, so that a user's additions to a class reach the
    /// built-in rules.
    void read(const Definition& definition, bool is_word_pass) {
        const std::string_view text = definition.text;
        const auto equals = text.find('=');
        heading_ = split(text.substr(0, equals), " \t");
        if (equals == std::string_view::npos || heading_.size() < 2) {
            throw InputError("expected a line such as 'trigger positive = potentiate'");
        }
        body_ = text.substr(equals + 1);
        const auto keyword = one_of<std::size_t>(keywords, heading_[0]);
        if ((keyword < 2) != is_word_pass) return;
        constexpr std::array readers{&GrammarReader::read_forms, &GrammarReader::read_words,
                                     &GrammarReader::read_path,  &GrammarReader::read_trigger,
                                     &GrammarReader::read_rule,  &GrammarReader::read_name};
        (this->*readers.at(keyword))();
    }

    Path path(const std::string& name) const { return paths_.at(name); }

private:
    void read_forms() {
        const auto lemma = vocabulary_.add(heading_[1]);
        for (const auto form : split(body_, " \t")) vocabulary_.add_form(lower_case(form), lemma);
    }

    void read_words() {
        auto& target = vocabulary_.define_class(heading_[1]);
        for (const auto item : split(body_, " \t")) vocabulary_.add_to(target, item);
    }

    void read_path() {
        paths_[std::string(heading_[1])] = parse_pattern(body_, vocabulary_, paths_);
    }

    void read_trigger() {
        Trigger trigger{one_of<Sense>(sense_names, heading_[1])};
        trigger.is_guess = take_mark("guess");
        const bool is_modification = trigger.sense == Sense::modification;
        if (heading_.size() != (is_modification ? 3 : 2)) {
            throw InputError(
                "write 'trigger SENSE = words', or 'trigger modification NAME = words'");
        }
        if (is_modification) trigger.modification = heading_[2];
        const auto condition = body_.find(" if ");
        for (const auto item : split(body_.substr(0, condition), " \t")) {
            vocabulary_.add_to(trigger.words, item);
        }
        if (condition != std::string_view::npos) {
            trigger.condition = parse_pattern(body_.substr(condition + 4), vocabulary_, paths_);
        }
        grammar_.trigger_words.add(trigger.words);
        if (!trigger.is_guess) grammar_.sure_trigger_words.add(trigger.words);
        if (is_modification && !trigger.is_guess && !trigger.condition) {
            grammar_.modification_words.add(trigger.words);
        }
        grammar_.triggers.push_back(std::move(trigger));
    }

    void read_rule() {
        const bool is_guess = take_mark("guess");
        const bool is_exact = take_mark("exact");
        const bool makes_state = take_mark("state");
        if (heading_.size() < 5 || heading_[3] != "for") {
            throw InputError("write 'rule SLOT NAME for SENSE... = pattern'");
        }
        std::uint32_t senses = 0;
        for (const auto name : std::span(heading_).subspan(4)) senses |= senses_named(name);
        grammar_.rules.push_back({std::string(heading_[2]), one_of<Slot>(slot_names, heading_[1]),
                                  senses, parse_pattern(body_, vocabulary_, paths_), is_guess,
                                  is_exact, makes_state});
    }

    void read_name() {
        const auto type = entity_type_named(heading_[1]);
        if (!type) {
            throw InputError(excerpt(heading_[1]) + " is no type of entity, such as protein");
        }
        const auto texts = split(body_, "|");
        const auto ids = heading_.size() > 2 ? heading_[2] : "";
        for (const auto text : texts) {
            lexicon_.add({text, *type, Lexicon::Standing::model, texts[0], ids});
        }
    }

    bool take_mark(std::string_view mark) {
        const auto as = std::ranges::find(heading_, "as");
        const auto found = std::find(as, heading_.end(), mark);
        if (found == heading_.end()) return false;
        heading_.erase(found);
        if (heading_.back() == "as") heading_.pop_back();
        return true;
    }

    Grammar& grammar_;
    Vocabulary& vocabulary_;
    Lexicon& lexicon_;
    NamedPaths paths_;
    std::vector<std::string_view> heading_;
    std::string_view body_;
};

}  // namespace

Grammar::Grammar(const std::vector<NamedText>& additions, Lexicon& lexicon) {
    std::vector<Definition> definitions;
    add_definitions(definitions, "", built_in("grammar.txt"));
    for (const auto& [name, text] : additions) add_definitions(definitions, name, text);

    GrammarReader reader(*this, lexicon);
    std::size_t built_in_triggers = 0;
    std::size_t built_in_rules = 0;
    for (const bool is_word_pass : {true, false}) {
        for (const auto& definition : definitions) {
            parse_at(definition.place, [&] { reader.read(definition, is_word_pass); });
            if (!definition.is_built_in) continue;
            built_in_triggers = triggers.size();
            built_in_rules = rules.size();
        }
    }
    std::rotate(triggers.begin(), triggers.begin() + built_in_triggers, triggers.end());
    std::rotate(rules.begin(), rules.begin() + built_in_rules, rules.end());

    const auto words = [&](std::string_view name) { return vocabulary.class_named(name); };
    classes = {.abbreviations = words("ABBREVIATIONS"),
               .prefixes = words("PREFIXES"),
               .function_words = words("FUNCTION"),
               .stop_words = words("STOP"),
               .verbs = words("VERBS"),
               .noun_verbs = words("NOUN_VERBS"),
               .labels = words("LABELS"),
               .figures = words("FIGURES"),
               .protein_heads = words("PROTEINS"),
               .cells = words("CELLS"),
               .domains = words("DOMAINS"),
               .mutants = words("MUTANTS"),
               .hyphenated = words("HYPHENATED"),
               .weak = words("WEAK"),
               .plural = words("PLURAL"),
               .pointers = words("POINTERS"),
               .stimuli = words("STIMULI")};
    paths = {.argument = reader.path("ARGUMENT"),
             .cause = reader.path("CAUSE"),
             .site = reader.path("SITE"),
             .place = reader.path("PLACE"),
             .activity = reader.path("ACTIVITY"),
             .negation = reader.path("NEGATION"),
             .refutation = reader.path("REFUTATION"),
             .hedge = reader.path("HEDGE"),
             .less = reader.path("LESS"),
             .respectively = reader.path("RESPECTIVELY"),
             .attribute = reader.path("ATTRIBUTE"),
             .pronoun = reader.path("PRONOUN"),
             .class_noun = reader.path("CLASS_NOUN"),
             .event_noun = reader.path("EVENT_NOUN"),
             .rivals = reader.path("RIVALS")};
}

const Trigger* Grammar::trigger_at(const Sentence& sentence, Index word) const {
    if (!trigger_words.has(sentence.words[word])) return nullptr;
    const auto found = std::ranges::find_if(triggers, [&](const Trigger& trigger) {
        return trigger.words.has(sentence.words[word]) &&
               (!trigger.condition || trigger.condition->holds(sentence, word));
    });
    return found == triggers.end() ? nullptr : &*found;
}

}  // namespace tutti::reading
