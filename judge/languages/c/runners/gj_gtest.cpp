// The main program for tests of GoogleTest.
#include "gj_framework.hpp"

#include "gj_unit_tests.hpp"

struct GjListener : testing::EmptyTestEventListener {
    bool is_running = false;

    // A run with parameters is named Prefix/Suite.Name/Parameter.
    void OnTestStart(const testing::TestInfo &test) override {
        std::string suite = test.test_suite_name(), name = test.name();
        size_t slash = name.find('/');
        std::string parameters = slash == std::string::npos ? "" : "[" + name.substr(slash + 1) + "]";
        is_running = true;
        gj::report.started(suite + "." + name, suite + "." + name.substr(0, slash), parameters, test.file());
    }

    void OnTestPartResult(const testing::TestPartResult &result) override {
        std::string text = result.message();
        text.erase(text.find_last_not_of('\n') + 1);
        bool is_thrown = !result.file_name() && text.find("exception") != std::string::npos;
        if (result.failed() && is_running) gj::report.failed(result.file_name(), result.line_number(), text, is_thrown);
        else if (result.failed()) gj::report.send({"broken", text, text});
    }

    void OnTestEnd(const testing::TestInfo &test) override {
        is_running = false;
        gj::report.ended(test.result()->Skipped());
    }
};

int main(int count, char **arguments) {
#ifdef GJ_USES_GMOCK
    testing::InitGoogleMock(&count, arguments);
#else
    testing::InitGoogleTest(&count, arguments);
#endif
    std::string filter = gj::report.wanted.empty() ? "*" : "GjPlanted*";
    for (const std::string &name : gj::report.wanted) filter += ":" + name;
    testing::GTEST_FLAG(filter) = filter;
    testing::TestEventListeners &listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new GjListener);
    int unused = RUN_ALL_TESTS();
    gj::report.send({"done"});
    return 0;
}
