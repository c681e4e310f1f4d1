#include "tutti/results/results.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <array>
#include <cmath>
#include <stdexcept>

#include "tutti/core/overloaded.hpp"
#include "tutti/table/delimited.hpp"

namespace tutti {

void Provenance::add_input(std::string role, const InputFile& file) {
    std::array<unsigned char, 32> digest{};
    if (EVP_Digest(file.bytes.data(), file.bytes.size(), digest.data(), nullptr, EVP_sha256(),
                   nullptr) != 1) {
        throw std::runtime_error("OpenSSL offers no SHA-256");
    }
    inputs.push_back({std::move(role), file.name, fmt::format("{:02x}", fmt::join(digest, ""))});
}

std::string as_tsv(const ResultTable& table) {
    const Overloaded format{
        [](const std::string& text) { return as_plain_text(text); },
        [](double number) { return std::isnan(number) ? "" : fmt::format("{:.6g}", number); },
        [](std::int64_t count) { return std::to_string(count); },
    };
    const auto line = [&](auto cell_of) { return delimited_line(mapped(table.columns, cell_of), '\t'); };
    auto text = line([](const ResultTable::Column& column) { return column.name; });
    const auto rows =
        std::visit([](const auto& values) { return values.size(); }, table.columns.front().values);
    for (std::size_t row = 0; row < rows; ++row) {
        text += line([&](const ResultTable::Column& column) {
            return std::visit([&](const auto& values) { return format(values[row]); }, column.values);
        });
    }
    return text;
}

}  // namespace tutti
