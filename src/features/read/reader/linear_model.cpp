#include "features/read/reader/linear_model.hpp"

#include <fmt/core.h>

#include <bit>

#include "base/core/collections.hpp"
#include "base/core/random.hpp"
#include "base/core/text.hpp"
#include "tutti/error.hpp"

namespace tutti::reading {
namespace {

/// The version changes whenever a feature does. The scale follows it, then a line end.
constexpr std::string_view file_start = "tutti weights 1 ";

}  // namespace

Weights::Weights(std::string_view file) {
    const auto line = file.substr(0, file.find('\n'));
    const auto scale =
        line.starts_with(file_start) ? parse_number(line.substr(file_start.size())) : std::nullopt;
    const auto table = file.substr(std::min(file.size(), line.size() + 1));
    if (!scale || table.size() <= max_classes || !std::has_single_bit(table.size() - max_classes)) {
        throw InputError("holds no weights of this version; make them again with tutti-train");
    }
    scale_ = static_cast<float>(*scale);
    table_ = {reinterpret_cast<const std::int8_t*>(table.data()), table.size()};
}

Learner::Learner(unsigned bits)
    : weights_((std::size_t{1} << bits) + max_classes), timed_shifts_(weights_.size()) {}

void Learner::correct(const Features& features, std::size_t truth, std::size_t guess) {
    ++steps_;
    if (truth == guess) return;
    shift(features, truth, 1);
    shift(features, guess, -1);
}

void Learner::shift(const Features& features, std::size_t target, float amount) {
    const auto mask = weights_.size() - max_classes - 1;
    for (const auto hash : features.hashes()) {
        weights_[(hash & mask) + target] += amount;
        timed_shifts_[(hash & mask) + target] += steps_ * amount;
    }
}

std::string Learner::file() const {
    const auto average = [&](std::size_t i) { return weights_[i] - timed_shifts_[i] / steps_; };
    double largest = 1e-3;
    for (std::size_t i = 0; i < weights_.size(); ++i) {
        largest = std::max(largest, std::abs(average(i)));
    }
    const double scale = largest / 127;
    auto bytes = fmt::format("{}{:.9f}\n", file_start, scale);
    for (std::size_t i = 0; i < weights_.size(); ++i) {
        bytes += static_cast<char>(std::lround(average(i) / scale));
    }
    return bytes;
}

std::vector<std::size_t> shuffled(std::size_t count, std::uint32_t pass) {
    auto order = indices(count);
    RandomStream({}, RandomStream::Use::order, pass, 0).shuffle(order);
    return order;
}

}  // namespace tutti::reading
