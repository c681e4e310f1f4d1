#include "base/core/durable_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

namespace tutti {

void write_durably(const std::filesystem::path& path,
                   const std::function<void(const Sink&)>& write) {
    const auto check = [&](bool done) {
        if (!done) {
            throw std::system_error(errno, std::generic_category(),
                                    "could not write " + path.string());
        }
    };
    const std::unique_ptr<FILE, decltype(&std::fclose)> stream(std::fopen(path.c_str(), "wb"),
                                                               std::fclose);
    check(stream != nullptr);
    write([&](std::string_view bytes) {
        check(std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) == bytes.size());
    });
    check(std::fflush(stream.get()) == 0 && fsync(fileno(stream.get())) == 0);
}

std::string unique_name() {
    std::random_device entropy;
    return fmt::format("{:08x}{:08x}", entropy(), entropy());
}

}  // namespace tutti
