#include "output/results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>
#include <charconv>
#include <cmath>
#include <memory>
#include <stdexcept>

#include "base/core/overloaded.hpp"
#include "base/table/delimited.hpp"
#include "output/table_view.hpp"

namespace tutti {

namespace {

class Sha256 {
public:
    Sha256() { check(EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr)); }

    Sha256& add(std::string_view bytes) {
        check(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()));
        return *this;
    }

    std::string finish() {
        std::array<unsigned char, 32> digest{};
        check(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr));
        return fmt::format("{:02x}", fmt::join(digest, ""));
    }

private:
    static void check(int status) {
        if (status != 1) throw std::runtime_error("OpenSSL offers no SHA-256");
    }

    std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context_{EVP_MD_CTX_new(),
                                                                     EVP_MD_CTX_free};
};

}  // namespace

void Provenance::add_input(std::string role, const InputFile& file) {
    inputs.push_back({std::move(role), file.name, Sha256().add(file.bytes).finish()});
}

void Provenance::add_stored_input(std::string role, const std::filesystem::path& path) {
    Sha256 hash;
    read_stored(path, [&](std::string_view block) { hash.add(block); });
    inputs.push_back({std::move(role), path, hash.finish()});
}

std::string Provenance::digest() const {
    auto text = command;
    for (const auto& [name, value] : options) {
        text += fmt::format("\n{} {} {}", name, value.size(), value);
    }
    for (const auto& [role, path, sha256] : inputs) {
        text += fmt::format("\n{} {} {} {}", role, path.size(), path, sha256);
    }
    return Sha256().add(text).finish();
}

ResultTable input_table(const Provenance& provenance) {
    ResultTable inputs{.name = "inputs", .has_plain_file = false};
    inputs.add("role", provenance.inputs, [](const auto& input) { return input.role; });
    inputs.add("path", provenance.inputs, [](const auto& input) { return input.path; });
    inputs.add("sha256", provenance.inputs, [](const auto& input) { return input.sha256; });
    return inputs;
}

void write_tsv(const ResultTable& table, const Sink& sink) {
    const Overloaded format{
        [](const std::string& text) { return as_plain_text(text); },
        [](double number) {
            std::array<char, 32> digits{};
            auto* end =
                std::to_chars(digits.begin(), digits.end(), number, std::chars_format::general, 6)
                    .ptr;
            return std::isnan(number) ? "" : std::string(digits.data(), end);
        },
        [](std::int64_t count) { return std::to_string(count); },
    };
    auto cells =
        mapped(table.columns, [](const ResultTable::Column& column) { return column.name; });
    if (table.block) append(cells, mapped(table.block->headers, format));
    sink(delimited_line(cells, '\t'));

    const auto rows = row_count(table);
    for (std::size_t row = 0, in_block = 0; row < rows; ++row) {
        auto cell = cells.begin();
        for (const auto& column : table.columns) {
            *cell++ =
                std::visit([&](const auto& values) { return format(values[row]); }, column.values);
        }
        while (cell != cells.end()) *cell++ = format(table.block.value().values[in_block++]);
        sink(delimited_line(cells, '\t'));
    }
}

}  // namespace tutti
