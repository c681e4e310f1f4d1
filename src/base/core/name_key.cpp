#include "base/core/name_key.hpp"

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "base/core/text.hpp"

namespace tutti {
namespace {

/// In the order of Unicode's capitals, which leaves a gap where the final sigma would be.
constexpr std::array<std::string_view, 25> greek_letters{
    "ALPHA", "BETA",   "GAMMA",   "DELTA", "EPSILON", "ZETA",    "ETA",  "THETA", "IOTA",
    "KAPPA", "LAMBDA", "MU",      "NU",    "XI",      "OMICRON", "PI",   "RHO",   "",
    "SIGMA", "TAU",    "UPSILON", "PHI",   "CHI",     "PSI",     "OMEGA"};

/// Letters that are typed for others of the same shape: Latin and Cyrillic ones for Greek, and
/// Greek and Cyrillic ones for Latin. The second list has the letters that are meant.
constexpr std::u16string_view lookalikes =
    u"ɑßꞵɣƔɤẟ∆ɛƐєԑɩĸкɸΗΙΜΝΟΡΤΧАВЕКМНОРСТХІаеорсхі";
constexpr std::u16string_view meant_letters = u"αββγγγδδεεεεικκφHIMNOPTXABEKMHOPCTXIaeopcxi";
static_assert(lookalikes.size() == meant_letters.size());

std::string in_plain_letters(std::string_view name) {
    UErrorCode status = U_ZERO_ERROR;
    const auto* nfkd = icu::Normalizer2::getNFKDInstance(status);
    if (U_FAILURE(status) != 0) throw std::runtime_error("ICU's normalisation data is missing");
    auto text = nfkd->normalize(icu::UnicodeString::fromUTF8(name), status);
    for (int i = 0; i < text.length(); ++i) {
        const auto at = lookalikes.find(text[i]);
        if (at != std::u16string_view::npos) text.setCharAt(i, meant_letters[at]);
    }
    text.toUpper(icu::Locale::getRoot());

    std::string plain;
    for (int i = 0; i < text.length(); ++i) {
        const char16_t unit = text[i];
        if (unit < 0x80) plain += static_cast<char>(unit);
        if (unit >= u'Α' && unit <= u'Ω') plain += greek_letters.at(unit - u'Α');
    }
    return plain;
}

}  // namespace

std::string_view without_idle_decimal(std::string_view text) {
    if (text.size() < 3 || !text.ends_with(".0")) return text;
    const auto whole = text.substr(0, text.size() - 2);
    return std::ranges::all_of(whole, is_digit) ? whole : text;
}

std::string name_key(std::string_view name) {
    const bool ascii = std::ranges::all_of(name, [](unsigned char c) { return c < 0x80; });
    std::string key = ascii ? upper_case(name) : in_plain_letters(name);
    std::erase_if(key, [](char c) { return !is_letter(c) && !is_digit(c); });
    return key;
}

std::vector<std::string> keys_in(std::initializer_list<std::string_view> cells) {
    std::vector<std::string> keys;
    for (const auto cell : cells) {
        if (means_nothing(cell)) continue;
        for (const auto name : split(cell, ",/+")) {
            if (!means_nothing(name)) keys.push_back(name_key(name));
        }
    }
    return keys;
}

}  // namespace tutti
