#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "features/read/reader/analysis.hpp"
#include "features/read/reader/residues.hpp"

namespace tutti::reading {
namespace {

using Standing = Lexicon::Standing;

/// How sure the tagger must be before a lexicon's word for a gene is believed.
float chance_needed(const Match& match, std::string_view text) {
    const auto& entry = match.entry;
    if (!is_gene_product(entry.type) || entry.standing <= Standing::model) return 0;
    // So many words do not spell a gene's name by chance.
    if (entry.standing < Standing::weak && std::ranges::count(text, ' ') >= 2) return 0;
    if (match.is_doubtful) {
        const bool is_curated = entry.standing <= Standing::official && is_capital(text[0]);
        return is_curated ? (entry.type == EntityType::family ? 0.0F : 0.1F) : 0.5F;
    }
    if (entry.standing == Standing::weak) return 0.4F;
    if (text.size() <= 2) return entry.standing <= Standing::official ? 0.1F : 0.6F;
    if (entry.standing != Standing::alias) {
        return entry.type == EntityType::protein && text.size() <= 4 ? 0.02F : 0;
    }
    return std::ranges::any_of(text, is_digit) || text.size() > 4 ? 0.1F : 0.4F;
}

void mark_as(Word& word, EntityType type) {
    if (is_participant(type)) word.mark(Trait::entity);
    if (is_molecule(type)) word.mark(Trait::molecule);
    if (is_gene_product(type)) word.mark(Trait::protein);
    if (type == EntityType::process || type == EntityType::disease) word.mark(Trait::process);
    if (type == EntityType::site) word.mark(Trait::site);
    if (type == EntityType::location) word.mark(Trait::location);
    if (type == EntityType::cell_line || type == EntityType::cell_type) word.mark(Trait::cell);
}

class EntityFinder {
public:
    EntityFinder(const Paper& paper, const MatchedPaper& matched, Index sentence,
                 const TaggedNames& tagged, const Reader::Parts& parts, Reading& reading)
        : paper_(paper),
          tokens_(matched.sentences[sentence].tokens),
          sentence_(sentence),
          is_well_listed_(matched.is_well_listed),
          tagged_(tagged),
          grammar_(parts.grammar),
          lexicon_(parts.knowledge.lexicon),
          ontology_(parts.knowledge.ontology),
          reading_(reading),
          match_at_(tokens_.size()),
          name_end_(tokens_.size()) {
        for (const auto& match : matched.matches[sentence]) match_at_[match.begin] = &match;
        for (const auto& [begin, end] : tagged.names) name_end_[begin] = end;
    }

    Words words() && {
        words_.reserve(tokens_.size());
        while (at_ < tokens_.size()) {
            const bool is_taken = take_given() || take_residues() || take_domain() ||
                                  take_match() || take_short_form() || take_tagged();
            if (is_taken) {
                take_relative();
            } else {
                words_.push_back(tokens_[at_++]);
            }
        }
        return std::move(words_);
    }

private:
    Span span_to(Index end) const { return {tokens_[at_].span.begin, tokens_[end - 1].span.end}; }
    std::string text_to(Index end) const {
        return text_of(std::span(tokens_).subspan(at_, end - at_));
    }

    float chance_to(Index end) const {
        return *std::max_element(tagged_.chances.begin() + at_, tagged_.chances.begin() + end);
    }

    /// A word of the tokens up to `end`, spelled as the last of them.
    Word& take_word(Index end) {
        auto& word = words_.emplace_back(tokens_[end - 1]);
        word.span = span_to(end);
        word.traits = tokens_[at_].traits;
        at_ = end;
        return word;
    }

    void add_entity(Word& word, Entity entity) {
        entity.sentence = sentence_;
        mark_as(word, entity.type);
        if (is_molecule(entity.type) || entity.type == EntityType::site) word.form = word.lemma = 0;
        word.entities.push_back(reading_.entities.size());
        reading_.entities.push_back(std::move(entity));
    }

    bool take_entity(Index end, const Lexicon::Entry& entry, References alternatives = {}) {
        Entity entity{span_to(end), sentence_, entry.type};
        entity.name = entry.name.empty() ? entry.text : entry.name;
        if (entity.name.empty()) entity.name = text_to(end);
        entity.references = references_in(entry.ids);
        entity.is_named_by_user = entry.standing == Standing::model;
        entity.alternatives = std::move(alternatives);
        entity.is_tagged =
            !paper_.proteins && chance_to(end) > (entry.type == EntityType::family ? 0.8F : 0.6F);
        auto text = text_to(end);
        auto& word = take_word(end);
        if (is_molecule(entry.type)) word.text = std::move(text);
        add_entity(word, std::move(entity));
        return true;
    }

    std::optional<Span> given_at(Index token) const {
        if (!paper_.proteins) return std::nullopt;
        const auto& given = *paper_.proteins;
        const auto found =
            std::ranges::lower_bound(given, tokens_[token].span.begin, {}, &Span::begin);
        if (found == given.end() || found->begin >= tokens_[token].span.end) return std::nullopt;
        return *found;
    }

    bool is_free_to(Index end) const {
        for (auto token = at_; token < end; ++token) {
            if (given_at(token)) return false;
        }
        return true;
    }

    bool take_given() {
        const auto given = given_at(at_);
        if (!given) return false;
        auto end = at_ + 1;
        while (end < tokens_.size() && tokens_[end].span.begin < given->end) ++end;
        take_entity(end, {"", EntityType::protein});
        reading_.entities.back().span = *given;
        reading_.entities.back().is_tagged = true;
        return true;
    }

    /// Whether a lexicon's name outweighs a reading as a site or mutation: "T47D cells", "S100".
    bool is_listed_beyond(Index end) const {
        const auto* match = match_at_[at_];
        if (match == nullptr || match->entry.type == EntityType::site) return false;
        return match->end > end ||
               (match->end == end && looks_like_name(tokens_[at_].text) &&
                (match->entry.standing <= Standing::official ||
                 match->entry.type == EntityType::chemical)) ||
               (match->entry.type == EntityType::cell_line && end < tokens_.size() &&
                grammar_.classes.cells.has(tokens_[end]));
    }

    bool take_residues() {
        if (!is_wordy(tokens_[at_])) return false;
        if (const auto end = mutation_end(tokens_, at_); end > at_ && !is_listed_beyond(end)) {
            auto& word = take_word(end);
            word.mutations.emplace_back(paper_.at(word.span));
            word.mark(Trait::mutation);
            return true;
        }
        const auto list = sites_at(tokens_, at_);
        if (!list || is_listed_beyond(list->end) || !is_free_to(list->end)) return false;
        // "Tyrosine kinase" names no site.
        if (list->end < tokens_.size() &&
            is_one_of(tokens_[list->end].text,
                      {"kinase", "kinases", "phosphatase", "phosphatases"})) {
            at_ = list->end;
            return true;
        }
        auto& word = take_word(list->end);
        for (const auto& [span, name] : list->items) {
            add_entity(word, {span, sentence_, EntityType::site, name});
        }
        return true;
    }

    bool take_domain() {
        const auto* match = match_at_[at_];
        const bool is_gene = match != nullptr &&
                             (match->end > at_ + 1 || match->entry.standing <= Standing::corrected);
        if (is_gene || at_ + 1 == tokens_.size() || !looks_like_name(tokens_[at_].text) ||
            !grammar_.classes.domains.has(tokens_[at_ + 1]) || !is_free_to(at_ + 2)) {
            return false;
        }
        return take_entity(at_ + 2, {"", EntityType::site});
    }

    bool take_match() {
        const auto* match = match_at_[at_];
        if (match == nullptr || !is_free_to(match->end)) return false;
        const auto& entry = match->entry;

        if (entry.type == EntityType::none) {
            take_word(match->end);
            return true;
        }
        if (chance_to(match->end) < chance_needed(*match, text_to(match->end))) return false;
        // "Cyclin E3" is not the family of cyclins, and "heat shock factor X" is no process.
        const auto longer = name_end_[at_];
        if (longer > match->end && entry.standing > Standing::model &&
            std::all_of(match_at_.begin() + match->end, match_at_.begin() + longer,
                        [](const Match* later) { return later == nullptr; }) &&
            (!is_gene_product(entry.type) || is_number(tokens_[longer - 1].text) ||
             is_one_of(tokens_[longer - 1].text,
                       {"receptor", "alpha", "beta", "gamma", "A", "B", "C"}))) {
            return false;
        }
        // In "NF-kappaB p65" the family only introduces the name.
        for (auto start = at_ + 1; entry.type == EntityType::protein && start < match->end;
             ++start) {
            if (name_end_[start] == match->end && !tokens_[start].is(Trait::joined) &&
                chance_to(start) < 0.5F && looks_like_name(tokens_[start].text)) {
                take_word(start);
            }
        }
        return take_entity(match->end, entry, match->alternatives);
    }

    /// "The Fas receptor" is Fas. Of a name that nothing is known of, only its letters can tell.
    bool is_receptor(const Entity& entity) const {
        const auto& name = entity.name;
        if (entity.type == EntityType::chemical) return false;
        if (name.starts_with("CD") || lower_case(name).find("receptor") != std::string::npos) {
            return true;
        }
        const auto full_name = ontology_[Ontology::Part::full_names].first(name);
        if (!full_name.empty()) return full_name.find("receptor") != std::string_view::npos;
        return name.find('R', 1) != std::string::npos ||
               (entity.type == EntityType::family && !lexicon_.best_for(name + 'R'));
    }

    /// The receptor of leptin is not leptin, nor is a Ras GAP Ras.
    void take_relative() {
        if (paper_.proteins || at_ == tokens_.size() || words_.empty() ||
            !words_.back().is(Trait::molecule)) {
            return;
        }
        auto& word = words_.back();
        auto& entity = reading_.entities[word.entities.back()];
        const bool is_of_ligand =
            is_one_of(tokens_[at_].text, {"receptor", "receptors"}) && !is_receptor(entity);
        const auto head = is_of_ligand ? "receptor" : tokens_[at_].text.substr(0, 3);
        if (!is_of_ligand && ((head != "GAP" && head != "GEF") ||
                              !is_one_of(tokens_[at_].text, {"GAP", "GAPs", "GEF", "GEFs"}))) {
            return;
        }
        word.text += ' ' + head;
        auto entry = lexicon_.best_for(word.text);
        if (!entry) entry = lexicon_.best_for(entity.name + ' ' + head);
        if (!entry || !is_gene_product(entry->type)) entry = {word.text, EntityType::protein};
        entity.type = entry->type;
        entity.name = entry->name.empty() ? entry->text : entry->name;
        entity.references = references_in(entry->ids);
        entity.alternatives.clear();
        entity.is_named_by_user = entry->standing == Standing::model;
        entity.is_tagged = false;
        entity.span.end = word.span.end = tokens_[at_++].span.end;
        mark_as(word, entity.type);
    }

    /// The "3" of "Smad2/3", and the "-2" of "flotillin-1 and -2".
    bool take_short_form() {
        auto before = words_.size();
        while (before > 0 && is_one_of(words_[before - 1].text, {"/", "-", ",", "and", "or"})) {
            --before;
        }
        const auto& text = tokens_[at_].text;
        if (before == 0 || before == words_.size() || !words_[before - 1].is(Trait::protein) ||
            !tokens_[at_].is(Trait::joined) ||
            (words_.back().text == "-" && before + 1 == words_.size())) {
            return false;
        }
        auto stem = words_[before - 1].text;
        const auto length = stem.size();
        if (is_number(text) && text.size() <= 2) {
            while (!stem.empty() && is_digit(stem.back())) stem.pop_back();
        }
        for (const std::string_view letter : {"alpha", "beta", "gamma"}) {
            if (stem.ends_with(letter) && is_one_of(text, {"beta", "gamma", "delta", "epsilon"})) {
                stem.resize(stem.size() - letter.size());
            }
        }
        if (stem.size() == length || stem.size() < 2) return false;
        const auto name = stem + text;
        const auto entry = lexicon_.best_for(name);
        take_entity(at_ + 1, entry && is_gene_product(entry->type)
                                 ? *entry
                                 : Lexicon::Entry{name, EntityType::protein});
        words_.back().text = name;
        return true;
    }

    /// A symbol beside a word like "phosphorylates" is a protein even if the tagger has its doubts.
    bool is_likely_participant() const {
        const auto is_cue = [&](const Word& token) {
            return grammar_.modification_words.has(token) ||
                   (is_well_listed_ ? grammar_.classes.verbs : grammar_.sure_trigger_words)
                       .has(token);
        };
        if (!looks_like_name(tokens_[at_].text) || tokens_[at_].text.size() < 3 ||
            !is_letter(tokens_[at_].text[0]) || tagged_.chances[at_] < 0.025F) {
            return false;
        }
        const auto other = past_separator(tokens_, at_ + 1);
        const bool is_listed_with_gene =
            other > at_ + 1 && other < tokens_.size() && name_end_[other] > 0;
        return is_listed_with_gene ||
               std::any_of(tokens_.begin() + (at_ - std::min<Index>(at_, 3)),
                           tokens_.begin() + std::min<Index>(at_ + 4, tokens_.size()), is_cue);
    }

    /// With the Greek letter of "alpha-TEA" and the number of "BAY43-9006"; 0 if no name starts
    /// here.
    Index tagged_end() const {
        auto end = name_end_[at_];
        if (end == 0 && is_likely_participant()) end = at_ + 1;
        if (is_one_of(tokens_[at_].text, {"alpha", "beta", "gamma"}) && at_ + 2 < tokens_.size() &&
            tokens_[at_ + 1].text == "-" && tokens_[at_ + 2].is(Trait::joined) &&
            looks_like_name(tokens_[at_ + 2].text) && match_at_[at_ + 2] == nullptr) {
            end = std::max(end, at_ + 3);
        }
        if (end > 0 && end + 1 < tokens_.size() && tokens_[end].text == "-" &&
            tokens_[end + 1].is(Trait::joined) && is_number(tokens_[end + 1].text)) {
            end += 2;
        }
        return end;
    }

    /// The tagger may run on through "LYN and FYN activate SYK".
    bool stands_between_names(Index token) const {
        return token + 1 < tokens_.size() && looks_like_name(tokens_[token - 1].text) &&
               looks_like_name(tokens_[token + 1].text) && !tokens_[token].is(Trait::joined) &&
               (is_one_of(tokens_[token].text, {"and", "or"}) ||
                grammar_.classes.verbs.has(tokens_[token]));
    }

    bool take_tagged() {
        auto end = tagged_end();
        // A tagged name gives way to those of the lexicons, and to triggers.
        for (auto token = at_ + 1; token < end; ++token) {
            const bool is_listed = match_at_[token] != nullptr &&
                                   is_gene_product(match_at_[token]->entry.type) &&
                                   match_at_[token]->entry.standing < Standing::weak;
            if (is_listed || stands_between_names(token) || mutation_end(tokens_, token) > token ||
                tokens_[token].text == "(" ||
                grammar_.classes.hyphenated.has(tokens_[token].form) ||
                (token + 1 == end && grammar_.sure_trigger_words.has(tokens_[token]) &&
                 tokens_[token].text != "p")) {
                end = token;
            }
        }
        while (end > at_ && !is_wordy(tokens_[end - 1])) --end;
        if (end <= at_ || !is_wordy(tokens_[at_]) || text_to(end).size() < 2) return false;
        const bool is_generic =
            std::all_of(tokens_.begin() + at_, tokens_.begin() + end, [&](const Word& token) {
                return !is_wordy(token) || is_number(token.text) ||
                       grammar_.classes.stop_words.has(token) ||
                       grammar_.trigger_words.has(token) ||
                       grammar_.classes.function_words.has(token);
            });
        // "hESCs" and "BMDCs" are cells.
        const bool is_cells = tokens_[end - 1].text.ends_with("Cs");
        return !is_generic && !is_cells && is_free_to(end) &&
               take_entity(end, {"", EntityType::protein});
    }

    const Paper& paper_;
    const Words& tokens_;
    Index sentence_;
    bool is_well_listed_;
    const TaggedNames& tagged_;
    const Grammar& grammar_;
    const Lexicon& lexicon_;
    const Ontology& ontology_;
    Reading& reading_;
    std::vector<const Match*> match_at_;
    std::vector<Index> name_end_;
    Words words_;
    Index at_ = 0;
};

}  // namespace

Words with_entities(const Paper& paper, const MatchedPaper& matched, Index sentence,
                    const TaggedNames& tagged, const Reader::Parts& parts, Reading& reading) {
    return EntityFinder(paper, matched, sentence, tagged, parts, reading).words();
}

bool is_same_thing(const Entity& first, const Entity& second) {
    if (first.references.empty() || second.references.empty()) {
        return name_key(first.name) == name_key(second.name);
    }
    return first.references[0] == second.references[0];
}

}  // namespace tutti::reading
