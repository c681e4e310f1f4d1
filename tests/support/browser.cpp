#include "support/browser.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

namespace tutti::testing {

using Json = nlohmann::json;

Browser::Browser() {
    const auto make_pipe = [&](const char* name) {
        mkfifo((scratch_ / name).c_str(), 0600);
        return ::open((scratch_ / name).c_str(), O_RDWR | O_CLOEXEC);
    };
    commands_ = make_pipe("commands");
    answers_ = make_pipe("answers");
    const auto isolation = without_network();
    auto command = isolation + Arguments{"sh",
                                         "-c",
                                         R"(exec "$@" 3<"$0/commands" 4>"$0/answers")",
                                         scratch_ / "",
                                         "chromium",
                                         "--headless",
                                         "--remote-debugging-pipe",
                                         "--disable-gpu",
                                         "--disable-quic",
                                         "--no-first-run",
                                         "--disable-background-networking",
                                         "--disable-component-update",
                                         "--disable-sync",
                                         "--user-data-dir=" + (scratch_ / "profile").string()};
    // Chromium's sandbox refuses root, which is what anyone is inside the namespace.
    if (geteuid() == 0 || !isolation.empty()) command.emplace_back("--no-sandbox");
    chromium_ = std::make_unique<Running>(command);

    const auto tab = call("Target.createTarget", {{"url", "about:blank"}});
    session_ = call("Target.attachToTarget",
                    {{"targetId", tab["targetId"]}, {"flatten", true}})["sessionId"];
    for (const std::string domain : {"Page", "Runtime", "Log", "Network"}) {
        call(domain + ".enable", Json::object());
    }
}

Browser::~Browser() {
    // Chromium ends when its commands do.
    close(commands_);
    chromium_->wait();
    close(answers_);
}

double Browser::open(const fs::path& page) {
    complaints_.clear();
    requests_.clear();
    loaded_ = false;
    address_ = "file://" + page.string();
    const auto start = std::chrono::steady_clock::now();
    call("Page.navigate", {{"url", address_}});
    while (!loaded_) next_message();
    evaluate("document.documentElement.getBoundingClientRect().height");
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Json Browser::evaluate(const std::string& expression) {
    auto answer =
        call("Runtime.evaluate",
             {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
    if (answer.contains("exceptionDetails")) throw std::runtime_error(answer.dump());
    return answer["result"]["value"];
}

Json Browser::call(const std::string& method, const Json& parameters) {
    Json command{{"id", ++calls_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) command["sessionId"] = session_;
    const auto bytes = command.dump() + '\0';
    if (write(commands_, bytes.data(), bytes.size()) != std::ssize(bytes)) {
        throw std::runtime_error("cannot reach Chromium");
    }
    for (;;) {
        auto message = next_message();
        if (message["id"] != calls_) continue;
        if (message.contains("error")) throw std::runtime_error(message.dump());
        return message["result"];
    }
}

Json Browser::next_message() {
    while (unread_.find('\0') == std::string::npos) {
        pollfd waiting{answers_, POLLIN, 0};
        if (poll(&waiting, 1, 200) <= 0) {
            if (chromium_->is_alive()) continue;
            throw std::runtime_error("Chromium has ended: " + chromium_->wait().err);
        }
        std::array<char, 1U << 16U> block{};
        unread_.append(block.data(),
                       std::max<ssize_t>(read(answers_, block.data(), block.size()), 0));
    }
    auto message = Json::parse(unread_.c_str());
    unread_.erase(0, unread_.find('\0') + 1);

    const auto event = message.value("method", "");
    if (event == "Page.loadEventFired") loaded_ = true;
    if (event == "Network.requestWillBeSent") {
        const std::string address = message["params"]["request"]["url"];
        if (address != address_ && !address.starts_with("data:")) requests_.push_back(address);
    }
    if (event == "Page.javascriptDialogOpening") {
        throw std::runtime_error("the page opened a dialog");
    }
    if (event == "Log.entryAdded" || event == "Runtime.exceptionThrown" ||
        event == "Runtime.consoleAPICalled") {
        complaints_.push_back(message["params"].dump());
    }
    return message;
}

}  // namespace tutti::testing
