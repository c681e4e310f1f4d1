#include <fmt/core.h>

#include <map>
#include <utility>

#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "base/table/input_stream.hpp"
#include "features/read/io/paper_file.hpp"
#include "features/read/io/paper_parts.hpp"
#include "tutti/error.hpp"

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

/// Where a record of XML starts, and the tag that will end it.
struct Opening {
    std::size_t at = std::string::npos;
    std::string closing{};
};

Opening next_opening(std::string_view text, std::size_t from) {
    for (auto at = text.find('<', from); at != std::string::npos; at = text.find('<', at + 1)) {
        const auto tag = text.substr(at + 1, 20);
        for (const auto name : record_elements) {
            if (tag.size() > name.size() && tag.starts_with(name) &&
                (tag[name.size()] == '>' || static_cast<unsigned char>(tag[name.size()]) <= ' ')) {
                return {at, fmt::format("</{}>", name)};
            }
        }
    }
    return {};
}

/// The name of the outermost element; empty for what is no XML.
std::string_view root_element(std::string_view text) {
    if (!trim(text.substr(0, 200)).starts_with('<')) return {};
    for (auto at = text.find('<'); at < text.size() - 1; at = text.find('<', at + 1)) {
        if (text.substr(at).starts_with("<!--")) at = std::min(text.find("-->", at), text.size());
        if (at + 1 < text.size() && is_letter(text[at + 1])) {
            return text.substr(at + 1, text.find_first_of("> \t\r\n/", at) - at - 1);
        }
    }
    return {};
}

/// Cuts one file of any size into its records, holding little more than one of them.
class RecordCutter {
public:
    RecordCutter(InputStream& stream, std::string start, const Take& take)
        : stream_(stream), text_(std::move(start)), take_(take) {}

    /// Each record gets the set's declaration of encoding.
    void cut_xml() {
        const auto root_closing = fmt::format("</{}", root_element(text_));
        if (text_.starts_with("<?xml")) declaration_ = text_.substr(0, text_.find('>') + 1);
        bool is_closed = false;
        for (;;) {
            const auto [at, closing] = next_opening(text_, begin_);
            if (at == std::string::npos) {
                is_closed = is_closed || text_.find(root_closing, begin_) != std::string::npos;
                // A tag may lie across two pieces.
                begin_ = std::max(begin_, text_.size() - std::min<std::size_t>(text_.size(), 100));
                if (read_more()) continue;
                break;
            }
            begin_ = at;
            const auto end = find(closing, 0);
            is_closed = end != std::string::npos && closing == root_closing + '>';
            if (end == std::string::npos) break;
            deliver(end + closing.size());
        }
        if (is_closed) return;
        throw InputError({stream_.name()},
                         "ends in the middle of its papers; copy or download it again");
    }

    void cut_medline() {
        const auto first = text_.find("PMID- ");
        for (auto end = find("\nPMID- ", first); end != std::string::npos;
             end = find("\nPMID- ", 0)) {
            deliver(end + 1);
        }
        deliver(text_.size() - begin_);
    }

    /// A record ends where the next number follows its PMID.
    void cut_abstracts() {
        const auto first = trim(text_.substr(0, text_.find('.'))).size();
        auto number = parse_count(text_.substr(text_.find('.') - first, first)).value_or(1);
        for (auto end = find("\nPMID: ", 0); end != std::string::npos; end = find("\nPMID: ", 0)) {
            end = find(fmt::format("\n{}. ", ++number), end);
            if (end == std::string::npos) break;
            deliver(end + 1);
        }
        deliver(text_.size() - begin_);
    }

private:
    bool read_more() {
        text_.erase(0, std::exchange(begin_, 0));
        return stream_.read(text_, piece_bytes) > 0;
    }

    /// Reads on until it finds the mark. Places count from the start of the record.
    std::size_t find(std::string_view mark, std::size_t from) {
        for (;;) {
            const auto at = text_.find(mark, begin_ + from);
            if (at != std::string::npos) return at - begin_;
            if (text_.size() - begin_ > max_paper_bytes) {
                is_too_large_ = true;
                begin_ = text_.size() - mark.size();
            }
            from = std::max(text_.size() - begin_, mark.size()) - mark.size();
            if (!read_more()) return std::string::npos;
        }
    }

    void deliver(std::size_t size) {
        ++records_;
        take_(std::exchange(is_too_large_, false)
                  ? too_large(stream_.name(), records_)
                  : PaperFile{.name = stream_.name(),
                              .bytes = declaration_ + text_.substr(begin_, size),
                              .record = records_});
        begin_ += size;
    }

    InputStream& stream_;
    std::string text_;
    const Take& take_;
    std::string declaration_;
    std::size_t begin_ = 0;  ///< of what is not yet delivered
    std::size_t records_ = 0;
    bool is_too_large_ = false;
};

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

bool is_set_of_records(std::string_view xml) {
    const auto root = root_element(xml);
    if (root.empty() || is_one_of(root, {"html"})) return false;
    const auto [at, closing] = next_opening(xml, 0);
    if (at == std::string::npos) return false;
    // Files that were joined have no element around their articles.
    return closing != fmt::format("</{}>", root) ||
           next_opening(xml, xml.find(closing, at)).at != std::string::npos;
}

/// Records can be cut only from text whose marks and line ends are those of ASCII.
void convert_if_needed(InputStream& stream, PaperFile& file, const PaperOptions& options) {
    const bool is_utf16 = file.bytes.starts_with("\xFF\xFE") || file.bytes.starts_with("\xFE\xFF");
    const bool ends_lines_with_returns = file.bytes.find('\n') == std::string::npos &&
                                         file.bytes.find("\rPMID") != std::string::npos;
    if (!is_utf16 && !ends_lines_with_returns) return;
    stream.read_rest(file.bytes);
    file.bytes = decode_text({file.name, file.bytes, options.encoding});
    if (is_utf16 && file.bytes.starts_with("<?xml")) file.bytes.erase(0, file.bytes.find('>') + 1);
}

void take_papers_of_member(InputStream& stream, PaperFile file, const PaperOptions& options,
                           const Take& take) {
    stream.read(file.bytes, piece_bytes);
    convert_if_needed(stream, file, options);
    const auto form = pubmed_text_form(file.bytes);
    if (form != PubmedText::none) {
        RecordCutter cutter(stream, std::move(file.bytes), take);
        return form == PubmedText::medline ? cutter.cut_medline() : cutter.cut_abstracts();
    }
    if (!is_set_of_records(file.bytes)) stream.read(file.bytes, max_paper_bytes);
    if (is_set_of_records(file.bytes)) {
        return RecordCutter(stream, std::move(file.bytes), take).cut_xml();
    }
    take(file.bytes.size() > max_paper_bytes ? too_large(file.name, 0) : std::move(file));
}

/// A preprint's package has one article, among its figures, supplements and packing lists.
bool is_read_in_package(const fs::path& member) {
    return format_ending(member).ends_with("xml") &&
           !is_one_of(member.stem().string(), {"manifest", "directives", "transfer", "reviews"});
}

void take_members(InputStream& stream, const GivenProteins& given, int depth,
                  const PaperOptions& options, const Take& take) {
    constexpr int deepest = 3;
    bool is_empty = true;
    for (; stream.next_member(); is_empty = false) {
        const auto& member = stream.member();
        PaperFile file{stream.name()};
        const auto archive = file.name.substr(0, file.name.size() - member.size());
        if (!member.empty() && (!may_hold_papers(member) ||
                                (archive.ends_with(".meca/") && !is_read_in_package(member)))) {
            file.is_passed_over = true;
            if (!is_litter(member) && (given.empty() || format_ending(member) != ".a1")) {
                take(std::move(file));
            }
        } else if (depth < deepest && (is_packed(member) || is_paper_archive(member))) {
            const auto packed = stream.rest();
            InputStream inner(packed);
            take_members(inner, given, depth + 1, options, take);
        } else {
            const auto proteins = given.find(fs::path(file.name).replace_extension());
            if (proteins != given.end()) file.proteins = proteins->second;
            take_papers_of_member(stream, std::move(file), options, take);
        }
    }
    if (is_empty) take({stream.name()});
}

}  // namespace

bool is_paper_archive(const std::string& name) {
    return is_one_of(format_ending(name), {".tar", ".tgz", ".zip", ".meca"});
}

bool may_hold_papers(const std::string& name) {
    const auto stem = lower_case(fs::path(name).stem().string());
    return !is_litter(name) && !is_one_of(stem, {"readme", "license", "licence"}) &&
           !stem.ends_with(".filelist") &&
           (is_paper_archive(name) ||
            is_one_of(format_ending(name), {".nxml", ".xml", ".txt", ".text", ".nbib"}));
}

void for_each_paper(const fs::path& path, const PaperOptions& options, const Take& take) {
    // A fault of whoever takes the papers is not the file's.
    bool is_taking = false;
    try {
        if (is_one_of(format_ending(path), {".doc", ".docx", ".odt", ".xls", ".xlsx"})) {
            throw InputError({path}, "is an office document; save each paper as plain text");
        }
        const auto given = options.as_standoff ? given_proteins(path) : GivenProteins{};
        InputStream stream(path);
        take_members(stream, given, 0, options, [&](PaperFile&& file) {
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
    auto name = unpacked_name(file.name).stem().string();
    if (file.record > 1) name += fmt::format("-{}", file.record);
    return name;
}

}  // namespace tutti
