#include "knowledge/text_index.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <utility>

#include "knowledge/digest.hpp"
#include "tutti/error.hpp"

// The layout, in 32-bit words: the number of keys; the number of slots; for each slot the offset of
// a record, or 0. A record is the sizes of its key and its values, the key, and the values with a
// zero byte after each. A key whose slot is taken goes to the next.
namespace tutti {
namespace {

static_assert(std::endian::native == std::endian::little, "stored indexes are little-endian");

using Word = std::uint32_t;

constexpr std::size_t offset_of_slot(std::size_t slot) {
    return (2 + slot) * sizeof(Word);
}

Word word_at(std::string_view bytes, std::size_t offset) {
    Word word = 0;
    std::memcpy(&word, bytes.substr(offset, sizeof word).data(), sizeof word);
    return word;
}

void set_word(std::string& bytes, std::size_t offset, std::size_t value) {
    if (value > std::numeric_limits<Word>::max()) {
        throw InputError("one kind of resource passes 4 GiB; give a smaller selection");
    }
    const auto word = static_cast<Word>(value);
    std::memcpy(&bytes[offset], &word, sizeof word);
}

struct Record {
    std::string_view key, values;

    Record(std::string_view bytes, std::size_t offset)
        : key(bytes.substr(offset + 2 * sizeof(Word), word_at(bytes, offset))),
          values(bytes.substr(offset + 2 * sizeof(Word) + key.size(),
                              word_at(bytes, offset + sizeof(Word)))) {}
};

std::vector<std::string_view> list_of(std::string_view values) {
    std::vector<std::string_view> list;
    while (!values.empty()) {
        list.push_back(values.substr(0, values.find('\0')));
        values.remove_prefix(list.back().size() + 1);
    }
    return list;
}

void add_record(std::string& bytes, std::uint64_t hash, std::string_view key,
                const std::vector<std::string_view>& values) {
    const auto mask = word_at(bytes, sizeof(Word)) - 1;
    auto slot = hash & mask;
    while (word_at(bytes, offset_of_slot(slot)) != 0) slot = (slot + 1) & mask;
    const auto offset = bytes.size();
    set_word(bytes, offset_of_slot(slot), offset);
    set_word(bytes, 0, word_at(bytes, 0) + 1);

    bytes.append(2 * sizeof(Word), '\0').append(key);
    const auto values_begin = bytes.size();
    for (const auto value : values) bytes.append(value) += '\0';
    set_word(bytes, offset, key.size());
    set_word(bytes, offset + sizeof(Word), bytes.size() - values_begin);
}

}  // namespace

void TextIndex::Builder::add(std::string_view key, std::string_view value) {
    if (value.empty()) return;
    entries_.push_back({hash_of(key), text_.size(), key.size(), value.size()});
    text_.append(key).append(value);
}

TextIndex TextIndex::Builder::build() const {
    if (entries_.empty()) return {};
    const std::string_view text = text_;
    const auto key_of = [&](const Entry& entry) {
        return text.substr(entry.begin, entry.key_size);
    };
    auto entries = entries_;
    // Comparing the keys themselves would miss the cache at each step.
    std::ranges::sort(entries, {},
                      [](const Entry& entry) { return std::pair(entry.hash, entry.begin); });

    const auto slots = std::bit_ceil(entries.size() * 3 / 2 + 1);
    const auto bytes = std::make_shared<std::string>(offset_of_slot(slots), '\0');
    set_word(*bytes, sizeof(Word), slots);
    bytes->reserve(bytes->size() + text.size() + (2 * sizeof(Word) + 1) * entries.size());
    std::vector<std::string_view> values;
    for (auto first = entries.begin(); first != entries.end();) {
        const auto key = key_of(*first);
        auto end = std::find_if(first, entries.end(),
                                [&](const Entry& entry) { return entry.hash != first->hash; });
        const auto has_key = [&](const Entry& entry) { return key_of(entry) == key; };
        if (!std::all_of(first, end, has_key)) end = std::stable_partition(first, end, has_key);
        values.clear();
        const auto hash = first->hash;
        for (; first != end; ++first) {
            constexpr std::ptrdiff_t lead = 16;
            if (entries.end() - first > lead) {
                __builtin_prefetch(&text[first[lead].begin]);
                __builtin_prefetch(&(*bytes)[offset_of_slot(first[lead].hash & (slots - 1))]);
            }
            const auto value = text.substr(first->begin + first->key_size, first->value_size);
            if (std::ranges::count(values, value) == 0) values.push_back(value);
        }
        add_record(*bytes, hash, key, values);
    }
    return {bytes, *bytes};
}

TextIndex::TextIndex(std::shared_ptr<const void> owner, std::string_view bytes)
    : owner_(std::move(owner)), bytes_(bytes) {}

std::size_t TextIndex::size() const {
    return empty() ? 0 : word_at(bytes_, 0);
}

std::string_view TextIndex::values_of(std::string_view key) const {
    if (empty()) return {};
    const auto mask = word_at(bytes_, sizeof(Word)) - 1;
    for (auto slot = hash_of(key) & mask;; slot = (slot + 1) & mask) {
        const auto offset = word_at(bytes_, offset_of_slot(slot));
        if (offset == 0) return {};
        if (const Record record(bytes_, offset); record.key == key) return record.values;
    }
}

std::string_view TextIndex::first(std::string_view key) const {
    const auto values = values_of(key);
    return values.substr(0, values.find('\0'));
}

std::vector<std::string_view> TextIndex::all(std::string_view key) const {
    return list_of(values_of(key));
}

void TextIndex::for_each(
    const std::function<void(std::string_view, std::string_view)>& visit) const {
    if (empty()) return;
    for (auto offset = offset_of_slot(word_at(bytes_, sizeof(Word))); offset < bytes_.size();) {
        const Record record(bytes_, offset);
        for (const auto value : list_of(record.values)) visit(record.key, value);
        offset += 2 * sizeof(Word) + record.key.size() + record.values.size();
    }
}

}  // namespace tutti
