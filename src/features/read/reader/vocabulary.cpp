#include "features/read/reader/vocabulary.hpp"

#include <fmt/core.h>

#include "base/core/text.hpp"
#include "tutti/error.hpp"

namespace tutti::reading {
namespace {

/// Some of these are no English, which does no harm.
std::vector<std::string> inflections_of(const std::string& word) {
    if (word.size() < 4 || !is_letter(word.back())) return {};
    const auto stem = word.substr(0, word.size() - 1);
    if (word.ends_with('e')) return {word + 's', word + 'd', stem + "ing"};
    if (word.ends_with('y')) {
        return {stem + "ies", stem + "ied", word + 's', word + "ed", word + "ing"};
    }
    const auto doubled = word + word.back();
    return {word + 's', word + "es", word + "ed", word + "ing", doubled + "ed", doubled + "ing"};
}

/// The other spelling of "localize", "localization" and "hydrolyze".
std::string in_british(std::string word) {
    for (const std::string_view ending : {"ize", "yze", "ization"}) {
        if (word.ends_with(ending)) word[word.size() - ending.size() + 1] = 's';
    }
    return word;
}

}  // namespace

void WordClass::add(Term term) {
    if (term >= members_.size()) members_.resize(term + 1);
    members_[term] = true;
}

void WordClass::add(const WordClass& other) {
    for (Term term = 0; term < other.members_.size(); ++term) {
        if (other.has(term)) add(term);
    }
}

Vocabulary::Vocabulary() {
    for (const auto label : label_names) meanings_[hash_of(label)].form = ++terms_;
}

Term Vocabulary::add(std::string_view word) {
    const auto plain = lower_case(word);
    auto& form = meanings_[hash_of(plain)].form;
    if (form == 0) form = ++terms_;
    const auto term = form;
    const auto british = in_british(plain);
    if (british != plain) add_form(british, term);
    for (const auto& spelling : {plain, british}) {
        for (const auto& inflected : inflections_of(spelling)) add_form(inflected, term);
    }
    return term;
}

void Vocabulary::add_form(std::string_view form, Term lemma) {
    auto& known = meanings_[hash_of(form)].lemma;
    if (known == 0) known = lemma;
}

void Vocabulary::add_to(WordClass& target, std::string_view item) {
    if (item.starts_with('@')) {
        target.add(class_named(item.substr(1)));
    } else {
        target.add(add(item));
    }
}

const WordClass& Vocabulary::class_named(std::string_view name) const {
    const auto found = classes_.find(name);
    if (found == classes_.end()) {
        throw InputError(
            fmt::format("there is no class @{0}; define it with 'words {0} = ...'", name));
    }
    return found->second;
}

void Vocabulary::look_up(Word& word) const {
    const auto found = meanings_.find(hash_of(lower_case(word.text)));
    const auto meaning = found == meanings_.end() ? Meaning{} : found->second;
    word.form = meaning.form;
    word.lemma = meaning.lemma != 0 ? meaning.lemma : meaning.form;
}

}  // namespace tutti::reading
