#include "cli/download.hpp"

#include <curl/curl.h>
#include <fmt/core.h>

#include <array>
#include <exception>
#include <memory>
#include <stdexcept>

#include "tutti/core/durable_file.hpp"
#include "tutti/parallel/stop.hpp"

namespace tutti {
namespace {

struct Receiver {
    const Sink& sink;
    std::exception_ptr failure{};

    /// No exception may pass through libcurl.
    static std::size_t take(char* bytes, std::size_t size, std::size_t count, void* self) {
        auto& receiver = *static_cast<Receiver*>(self);
        try {
            if (stop_requested()) throw Stopped();
            receiver.sink({bytes, size * count});
            return size * count;
        } catch (const std::exception&) {
            receiver.failure = std::current_exception();
            return 0;
        }
    }
};

void fetch(const std::string& url, const Sink& sink) {
    const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(),
                                                                   curl_easy_cleanup);
    if (!curl) throw std::runtime_error("could not start libcurl");
    std::array<char, CURL_ERROR_SIZE> reason{};
    Receiver receiver{sink};
    const auto set = [&](CURLoption option, auto value) {
        curl_easy_setopt(curl.get(), option, value);
    };
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_REDIR_PROTOCOLS_STR, url.starts_with("https:") ? "https" : "http,https");
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_MAXREDIRS, 10L);
    set(CURLOPT_FAILONERROR, 1L);
    set(CURLOPT_CONNECTTIMEOUT, 30L);
    // A transfer that stalls for two minutes has failed.
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, 120L);
    set(CURLOPT_USERAGENT, "tutti/" TUTTI_VERSION);
    set(CURLOPT_ERRORBUFFER, reason.data());
    set(CURLOPT_WRITEFUNCTION, &Receiver::take);
    set(CURLOPT_WRITEDATA, &receiver);
    const auto status = curl_easy_perform(curl.get());
    if (receiver.failure) std::rethrow_exception(receiver.failure);
    if (status == CURLE_OK) return;
    throw std::runtime_error(fmt::format(
        "could not download {} ({}); run the same command again to fetch only what is missing", url,
        reason[0] != 0 ? reason.data() : curl_easy_strerror(status)));
}

}  // namespace

void download(const std::string& url, const std::filesystem::path& path) {
    std::filesystem::create_directories(path.parent_path());
    const auto unfinished = path.parent_path() / (".unfinished-" + unique_name());
    try {
        write_durably(unfinished, [&](const Sink& sink) { fetch(url, sink); });
    } catch (const std::exception&) {
        std::error_code harmless;
        std::filesystem::remove(unfinished, harmless);
        throw;
    }
    std::filesystem::rename(unfinished, path);
}

}  // namespace tutti
