#include "knowledge/belief/support.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "knowledge/digest.hpp"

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
    std::uint64_t paper = mention->paper;

    auto occasion() const {
        return std::tuple(mention->source(), mention->negated, paper, mention->sentence);
    }
};

/// A mention that gives only a PMCID or a DOI is of the paper that another mention gives it for.
void unify_papers(std::vector<Counted>& all) {
    if (all.size() < 2) return;
    std::vector<std::pair<std::uint32_t, std::uint64_t>> papers_by_id;
    for (const auto& one : all) {
        for (const auto id : one.mention->other_ids) {
            if (id != 0) papers_by_id.emplace_back(id, one.paper);
        }
    }
    sort_unique(papers_by_id);
    for (auto& one : all) {
        const auto id = static_cast<std::uint32_t>(one.paper);
        const auto at = rank_in(papers_by_id, {id, 0});
        if (at < papers_by_id.size() && papers_by_id[at].first == id) {
            one.paper = papers_by_id[at].second;
        }
    }
}

double count_papers(const std::vector<Counted>& all, bool inherited) {
    std::vector<std::uint64_t> papers;
    for (const auto& one : all) {
        if (one.is_inherited == inherited) papers.push_back(one.paper);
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
    for (std::size_t i = 0; i < mention.other_ids.size(); ++i) {
        const auto id = id_in(evidence.paper, i == 0 ? "PMCID" : "DOI");
        if (!id.empty() && id != paper_of(evidence)) mention.other_ids.at(i) = hash_of(id);
    }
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
    unify_papers(all);
    Support support{{}, std::string(type), count_papers(all, false), count_papers(all, true)};
    describe_sentences(own, support);

    std::ranges::sort(
        all, {}, [](const Counted& one) { return std::pair(one.occasion(), one.is_inherited); });
    const auto no_paper = hash_of("");
    double earlier_in_paper = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (repeats != Repeats::count_each && i > 0 && all[i].occasion() == all[i - 1].occasion()) {
            continue;
        }
        const auto& [mention, is_inherited, paper] = all[i];
        if (support.sources.empty() || support.sources.back().source != mention->source()) {
            support.sources.push_back({std::string(mention->source())});
        }
        auto& count = support.sources.back();
        auto& affirmed = is_inherited ? count.inherited : count.own;
        ++(mention->negated ? count.negated : affirmed);

        if (repeats != Repeats::by_paper) continue;
        const bool shares_paper = i > 0 && paper != no_paper && paper == all[i - 1].paper &&
                                  mention->negated == all[i - 1].mention->negated &&
                                  mention->source() == all[i - 1].mention->source();
        earlier_in_paper = shares_paper ? earlier_in_paper + 1 : 0;
        (mention->negated ? count.negated_discount : count.discount) +=
            1 - (std::sqrt(earlier_in_paper + 1) - std::sqrt(earlier_in_paper));
    }
    return support;
}

}  // namespace tutti
