#include "features/read/reader/lexicon.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "base/core/enum_names.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "features/read/reader/linear_model.hpp"
#include "tutti/error.hpp"

namespace tutti::reading {
namespace {

constexpr auto type_names = enum_names<EntityType>({{EntityType::process, "process"},
                                                    {EntityType::location, "location"},
                                                    {EntityType::protein, "protein"},
                                                    {EntityType::family, "family"},
                                                    {EntityType::chemical, "chemical"},
                                                    {EntityType::site, "site"},
                                                    {EntityType::disease, "disease"},
                                                    {EntityType::species, "species"},
                                                    {EntityType::cell_type, "cell_type"},
                                                    {EntityType::cell_line, "cell_line"},
                                                    {EntityType::organ, "organ"},
                                                    {EntityType::tissue, "tissue"},
                                                    {EntityType::none, "none"}});

/// A record is the three texts, then their lengths, the type and the standing, a byte each.
constexpr std::size_t trailer_bytes = 5;
constexpr std::size_t longest_text = 255;

std::uint64_t check_of(std::uint64_t key) {
    return mix(key, 0) >> 32U;
}

}  // namespace

std::string_view name_of(EntityType type) {
    return type_names.at(static_cast<std::size_t>(type));
}

std::optional<EntityType> entity_type_named(std::string_view name) {
    const auto* found = std::ranges::find(type_names, name);
    if (found == type_names.end()) return std::nullopt;
    return static_cast<EntityType>(found - type_names.begin());
}

void Lexicon::add(const Entry& entry) {
    const auto key = name_key(entry.text);
    const std::array texts{entry.text, entry.name, entry.ids};
    if (key.size() < 2 ||
        std::ranges::any_of(texts, [](auto text) { return text.size() > longest_text; })) {
        return;
    }
    for (const auto text : texts) records_ += text;
    for (const auto text : texts) records_ += static_cast<char>(text.size());
    records_ += static_cast<char>(entry.type);
    records_ += static_cast<char>(entry.standing);
    if (records_.size() > std::numeric_limits<std::uint32_t>::max()) {
        throw InputError("the lexicons hold more than 4 GiB of names; leave some out");
    }
    if (3 * ++size_ > 2 * slots_.size()) {
        const auto capacity = std::max<std::size_t>(64, 4 * slots_.size());
        filter_.assign(4 * capacity, false);
        for (const auto slot : std::exchange(slots_, std::vector<std::uint64_t>(capacity))) {
            if (slot != 0) place(slot);
        }
    }
    place(check_of(hash_of(key)) << 32U | records_.size());
}

void Lexicon::place(std::uint64_t slot) {
    filter_[slot >> 32U & (filter_.size() - 1)] = true;
    // Entries of one key stay in the order in which they were added.
    for (auto i = slot >> 32U; slot != 0; ++i) {
        auto& held = slots_[i & (slots_.size() - 1)];
        if (held == 0 || (held >> 32U == slot >> 32U && held > slot)) std::swap(held, slot);
    }
}

void Lexicon::find(std::uint64_t key, std::vector<Entry>& found) const {
    const auto check = check_of(key);
    if (slots_.empty() || !filter_[check & (filter_.size() - 1)]) return;
    const auto mask = slots_.size() - 1;
    for (auto i = check; slots_[i & mask] != 0; ++i) {
        if (slots_[i & mask] >> 32U != check) continue;
        const char* trailer = records_.data() + (slots_[i & mask] & 0xFFFFFFFFU) - trailer_bytes;
        const auto byte = [&](int at) -> std::size_t {
            return static_cast<std::uint8_t>(trailer[at]);
        };
        const std::string_view ids(trailer - byte(2), byte(2));
        const std::string_view name(ids.data() - byte(1), byte(1));
        const std::string_view text(name.data() - byte(0), byte(0));
        if (hash_of(name_key(text)) != key) continue;
        found.push_back(
            {text, static_cast<EntityType>(byte(3)), static_cast<Standing>(byte(4)), name, ids});
    }
}

std::optional<Lexicon::Entry> Lexicon::best_for(std::string_view text) const {
    std::vector<Entry> found;
    find(hash_of(name_key(text)), found);
    if (found.empty()) return std::nullopt;
    return *std::ranges::min_element(
        found, {}, [](const Entry& entry) { return std::pair(entry.standing, entry.type); });
}

References references_in(std::string_view ids) {
    References references;
    for (const auto id : split(ids, "|")) {
        const auto colon = id.find(':');
        if (colon == std::string_view::npos) continue;
        const auto space = id.substr(0, colon);
        // These ids include their namespace.
        const bool is_whole = is_one_of(space, {"GO", "CHEBI", "CL", "UBERON", "PR", "DOID"});
        set_id(references, space, is_whole ? id : id.substr(colon + 1));
    }
    return references;
}

}  // namespace tutti::reading
