#include "knowledge/resources/resource_bundle.hpp"

#include <fmt/core.h>

#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>
#include <sstream>

#include "base/core/text.hpp"
#include "knowledge/digest.hpp"
#include "knowledge/resources/resources.hpp"
#include "tutti/error.hpp"

// A bundle opens with text: the signature and version; for each part a line of its name, size and
// hash; and an empty line. The parts follow, each the bytes of a `TextIndex`.
namespace tutti {
namespace {

constexpr std::string_view signature = "tutti resources ";
constexpr std::uint32_t format_version = 1;

InputError damaged(const std::string& name) {
    return {{name}, "is damaged; make it again with tutti resources"};
}

}  // namespace

Bundle::Bundle(const std::filesystem::path& path) : name_(path) {
    namespace ipc = boost::interprocess;
    std::string_view bytes;
    try {
        const auto region = std::make_shared<const ipc::mapped_region>(
            ipc::file_mapping(path.c_str(), ipc::read_only), ipc::read_only);
        bytes = {static_cast<const char*>(region->get_address()), region->get_size()};
        mapping_ = region;
    } catch (const ipc::interprocess_exception& error) {
        throw InputError({name_}, fmt::format("cannot be read ({})", error.what()));
    }
    const auto first_end = bytes.find('\n');
    const auto end = bytes.find("\n\n");
    if (!bytes.starts_with(signature) || end == std::string_view::npos) throw damaged(name_);
    if (parse_count(bytes.substr(signature.size(), first_end - signature.size())) >
        format_version) {
        throw InputError({name_}, "was made by a later tutti; update, or make it again");
    }
    contents_ = bytes.substr(first_end, end - first_end);
    body_ = bytes.substr(end + 2);
}

TextIndex Bundle::part(Ontology::Part part) const {
    std::istringstream lines{std::string(contents_)};
    std::string name;
    auto rest = body_;
    for (std::uint64_t size = 0, hash = 0; lines >> name; rest.remove_prefix(size)) {
        if (!(lines >> size >> hash) || size > rest.size()) throw damaged(name_);
        if (name != Ontology::part_names.at(static_cast<std::size_t>(part))) continue;
        if (hash_of(rest.substr(0, size)) != hash) throw damaged(name_);
        return {mapping_, rest.substr(0, size)};
    }
    return {};
}

void write_bundle(const Ontology& ontology, const Sink& sink) {
    const auto& names = Ontology::part_names;
    sink(fmt::format("{}{}\n", signature, format_version));
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto bytes = ontology[Ontology::Part(i)].bytes();
        sink(fmt::format("{} {} {}\n", names[i], bytes.size(), hash_of(bytes)));
    }
    sink("\n");
    for (std::size_t i = 0; i < names.size(); ++i) sink(ontology[Ontology::Part(i)].bytes());
}

}  // namespace tutti
