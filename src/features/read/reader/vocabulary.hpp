#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "features/read/reader/sentence.hpp"

namespace tutti::reading {

/// A set of the grammar's words, which holds their inflected forms too.
class WordClass {
public:
    void add(Term term);
    void add(const WordClass& other);

    bool has(Term term) const { return term < members_.size() && members_[term]; }
    bool has(const Word& word) const { return has(word.form) || has(word.lemma); }

private:
    std::vector<bool> members_;
};

/// Numbers the words and arc labels that the grammar mentions, and keeps its classes of words.
class Vocabulary {
public:
    Vocabulary();

    /// Also learns the word's regular inflections.
    Term add(std::string_view word);
    void add_form(std::string_view form, Term lemma);
    /// Adds a word, or all of a class written `@NAME`.
    void add_to(WordClass& target, std::string_view item);

    WordClass& define_class(std::string_view name) { return classes_[std::string(name)]; }
    const WordClass& class_named(std::string_view name) const;

    static Term term_of(Label label) { return label + 1; }
    /// Sets the word's form and lemma from its text.
    void look_up(Word& word) const;

private:
    struct Meaning {
        Term form = 0;
        Term lemma = 0;
    };

    std::unordered_map<Hash, Meaning> meanings_;
    Term terms_ = 0;
    std::map<std::string, WordClass, std::less<>> classes_;
};

}  // namespace tutti::reading
