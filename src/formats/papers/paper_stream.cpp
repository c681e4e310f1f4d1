#include <fmt/core.h>

#include <map>

#include "tutti/core/error.hpp"
#include "tutti/core/text.hpp"
#include "tutti/formats/paper_file.hpp"
#include "tutti/table/input_stream.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;
using Take = std::function<void(PaperFile&&)>;

constexpr std::size_t piece_bytes = std::size_t{1} << 16U;

PaperFile too_large(std::string name, std::size_t record) {
    auto fault = fmt::format("{}: is larger than the {} MiB that one paper may be; split it", name,
                             max_paper_bytes >> 20U);
    return {std::move(name), {}, {}, std::move(fault), record};
}

/// The element that holds each paper, if the text begins a set of them.
std::string_view record_element(std::string_view start) {
    if (start.find("<PubmedArticleSet") != std::string_view::npos) return "PubmedArticle";
    return start.find("<pmc-articleset") != std::string_view::npos ? "article" : "";
}

std::size_t opening_of(std::string_view text, const std::string& tag) {
    auto at = text.find(tag);
    while (at != std::string_view::npos && at + tag.size() < text.size() &&
           std::string_view("> \t\r\n").find(text[at + tag.size()]) == std::string_view::npos) {
        at = text.find(tag, at + 1);
    }
    return at;
}

/// Cuts a set of any size after each of its records. Each gets the set's declaration of encoding.
void cut_records(InputStream& stream, std::string text, std::string_view element,
                 const Take& take) {
    const auto opening = fmt::format("<{}", element);
    const auto closing = fmt::format("</{}>", element);
    const auto declaration = text.starts_with("<?xml") ? text.substr(0, text.find('>') + 1) : "";
    std::size_t records = 0;
    bool is_skipping = false;
    for (std::size_t searched = 0;;) {
        const auto close = text.find(closing, searched);
        if (close != std::string::npos) {
            const auto end = close + closing.size();
            const auto begin = std::min(opening_of(text, opening), close);
            ++records;
            take(is_skipping ? too_large(stream.name(), records)
                             : PaperFile{stream.name(),
                                         declaration + text.substr(begin, end - begin),
                                         {},
                                         {},
                                         records});
            text.erase(0, end);
            searched = 0;
            is_skipping = false;
            continue;
        }
        if (text.size() > max_paper_bytes) {
            is_skipping = true;
            text.erase(0, text.size() - closing.size());
        }
        searched = text.size() - std::min(text.size(), closing.size());
        if (stream.read(text, piece_bytes) == 0) break;
    }
    if (is_skipping || opening_of(text, opening) != std::string::npos) {
        throw InputError({stream.name()},
                         "ends in the middle of a paper; copy or download it again");
    }
}

using GivenProteins = std::map<fs::path, std::string>;

/// The .a1 files of an archive, or the one beside a text, by the name of their text.
GivenProteins given_proteins(const fs::path& path) {
    GivenProteins given;
    const auto beside = fs::path(path).replace_extension(".a1");
    const bool is_text = format_ending(path) == ".txt";
    if (is_text && !fs::exists(beside)) return given;
    for (InputStream stream(is_text ? beside : path); stream.next_member();) {
        if (format_ending(stream.name()) != ".a1") continue;
        given[fs::path(stream.name()).replace_extension()] = stream.rest().bytes;
    }
    // An empty file has no member.
    if (is_text) given.try_emplace(fs::path(path).replace_extension());
    return given;
}

void take_members(InputStream& stream, const GivenProteins& given, int depth, const Take& take) {
    bool is_empty = true;
    for (; stream.next_member(); is_empty = false) {
        if (!stream.member().empty() && !may_hold_papers(stream.member())) continue;
        PaperFile file{stream.name()};
        stream.read(file.bytes, piece_bytes);
        if (const auto element = record_element(file.bytes); !element.empty()) {
            cut_records(stream, std::move(file.bytes), element, take);
        } else if (stream.read(file.bytes, max_paper_bytes) + piece_bytes > max_paper_bytes) {
            take(too_large(file.name, 0));
        } else if (depth == 0 && is_packed(stream.member())) {
            const InputFile packed{file.name, std::move(file.bytes)};
            InputStream inner(packed);
            take_members(inner, given, depth + 1, take);
        } else {
            const auto proteins = given.find(fs::path(file.name).replace_extension());
            if (proteins != given.end()) file.proteins = proteins->second;
            take(std::move(file));
        }
    }
    if (is_empty) take({stream.name()});
}

}  // namespace

bool may_hold_papers(const std::string& name) {
    const auto stem = lower_case(fs::path(name).stem().string());
    return !is_litter(name) && !is_one_of(stem, {"readme", "license", "licence"}) &&
           !stem.ends_with(".filelist") &&
           is_one_of(format_ending(name),
                     {".nxml", ".xml", ".txt", ".text", ".tar", ".tgz", ".zip"});
}

void for_each_paper(const fs::path& path, const PaperOptions& options, const Take& take) {
    // A fault of whoever takes the papers is not the file's.
    bool is_taking = false;
    try {
        const auto given = options.as_standoff ? given_proteins(path) : GivenProteins{};
        InputStream stream(path);
        take_members(stream, given, 0, [&](PaperFile&& file) {
            is_taking = true;
            take(std::move(file));
            is_taking = false;
        });
    } catch (const InputError& error) {
        if (is_taking) throw;
        take({path, {}, {}, error.what()});
    }
}

std::string paper_name(const PaperFile& file) {
    const auto name = unpacked_name(file.name);
    return file.record > 1 ? fmt::format("{}-{}", name.stem().string(), file.record)
                           : name.stem().string();
}

}  // namespace tutti
