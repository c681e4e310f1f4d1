#include "tutti/assembly/support.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "tutti/core/collections.hpp"
#include "tutti/core/text.hpp"
#include "tutti/knowledge/digest.hpp"

namespace tutti {
namespace {

/// For each byte its lower case; 0 for ASCII that is neither letter nor digit.
constexpr auto folded_bytes = [] {
    std::array<char, 256> folded{};
    for (std::size_t byte = 0; byte < folded.size(); ++byte) {
        const auto c = static_cast<char>(byte);
        if (is_digit(c) || byte >= 0x80) folded.at(byte) = c;
        if (is_letter(c)) folded.at(byte) = static_cast<char>(byte | 0x20U);
    }
    return folded;
}();

/// Readers differ in how they space and punctuate one sentence.
void read_sentence(std::string_view text, Mention& mention) {
    std::string letters(text.size(), '\0');
    char* next = letters.data();
    std::size_t words = 0;
    bool was_space = true;
    for (const unsigned char byte : text) {
        const char letter = folded_bytes[byte];
        *next = letter;
        next += static_cast<int>(letter != 0);
        const bool is_space = byte <= ' ';
        words += static_cast<std::size_t>(was_space && !is_space);
        was_space = is_space;
    }
    letters.resize(next - letters.data());
    mention.sentence = hash_of(letters);
    mention.names_promoter = letters.find("promoter") != std::string::npos;
    mention.words = std::min<std::size_t>(words, std::numeric_limits<std::uint16_t>::max());
}

/// A sum, so that the order of the members does not count.
std::uint64_t hash_of_members(const std::vector<JsonMember>& members) {
    std::uint64_t sum = 0;
    for (const auto& [key, json] : members) {
        if (key != "prior_uuids") sum += hash_of(json, hash_of(key));
    }
    return sum;
}

struct Counted {
    const Mention* mention;
    bool is_inherited;

    auto occasion() const {
        return std::tuple(mention->source(), mention->negated, mention->paper, mention->sentence);
    }
};

double count_papers(const std::vector<Counted>& all, bool inherited) {
    std::vector<std::uint64_t> papers;
    for (const auto& [mention, is_inherited] : all) {
        if (is_inherited == inherited) papers.push_back(mention->paper);
    }
    sort_unique(papers);
    return static_cast<double>(papers.size());
}

void describe_sentences(Mentions own, Support& support) {
    double with_text = 0;
    double words = 0;
    for (const auto& mention : own) {
        with_text += mention.words > 0 ? 1 : 0;
        words += mention.words;
    }
    if (with_text == 0) return;
    support.mean_words = words / with_text;
    support.promoter_share =
        static_cast<double>(std::ranges::count(own, true, &Mention::names_promoter)) /
        static_cast<double>(own.size());
}

}  // namespace

Mention mention_of(const Evidence& evidence) {
    Mention mention{.negated = evidence.negated,
                    .is_direct = evidence.direct == true,
                    .is_indirect = evidence.direct == false,
                    .paper = hash_of(paper_of(evidence))};
    lower_case(evidence.source)
        .copy(mention.source_letters.data(), mention.source_letters.size() - 1);
    if (evidence.text.empty()) {
        mention.sentence = evidence.source_id.empty() && paper_of(evidence).empty()
                               ? identity_of(evidence)
                               : hash_of(evidence.source_id);
    } else {
        read_sentence(evidence.text, mention);
    }
    return mention;
}

std::uint64_t identity_of(const Evidence& evidence) {
    const std::array flags{evidence.hypothesis ? 'h' : '-', evidence.negated ? 'n' : '-',
                           evidence.direct == true ? 'd' : '-',
                           evidence.direct == false ? 'i' : '-'};
    auto hash = hash_of({flags.data(), flags.size()}, hash_of_members(evidence.annotations));
    hash += hash_of_members(evidence.epistemics);
    for (const auto text : std::initializer_list<std::string_view>{
             evidence.source, evidence.source_id, paper_of(evidence), evidence.text, evidence.rule,
             evidence.section}) {
        hash = hash_of(text, hash);
    }
    return hash;
}

Support support_of(std::string_view type, Mentions own, std::span<const Mentions> of_refiners,
                   Repeats repeats) {
    auto all = mapped(own, [](const Mention& mention) { return Counted{&mention, false}; });
    for (const auto mentions : of_refiners) {
        for (const auto& mention : mentions) {
            if (!mention.negated) all.push_back({&mention, true});
        }
    }
    Support support{{}, std::string(type), count_papers(all, false), count_papers(all, true)};
    describe_sentences(own, support);

    std::ranges::sort(
        all, {}, [](const Counted& one) { return std::pair(one.occasion(), one.is_inherited); });
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (repeats == Repeats::count_once && i > 0 && all[i].occasion() == all[i - 1].occasion()) {
            continue;
        }
        const auto& [mention, is_inherited] = all[i];
        if (support.sources.empty() || support.sources.back().source != mention->source()) {
            support.sources.push_back({std::string(mention->source())});
        }
        auto& count = support.sources.back();
        auto& affirmed = is_inherited ? count.inherited : count.own;
        ++(mention->negated ? count.negated : affirmed);
    }
    return support;
}

}  // namespace tutti
