// The main program for tests of Catch2, in version 2 or 3.
#define CATCH_CONFIG_RUNNER
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#include "gj_framework.hpp"

#include "gj_unit_tests.hpp"

#if CATCH_VERSION_MAJOR >= 3
typedef Catch::EventListenerBase ListenerBase;
typedef void AssertionEnded;
#else
typedef Catch::TestEventListenerBase ListenerBase;
typedef bool AssertionEnded;
#endif

struct GjListener : ListenerBase {
    using ListenerBase::ListenerBase;
    bool is_skipped = false;

    void testCaseStarting(const Catch::TestCaseInfo &test) override {
        is_skipped = test.okToFail();
        gj::report.started(test.name, test.name, "", test.lineInfo.file);
    }

    AssertionEnded assertionEnded(const Catch::AssertionStats &stats) override {
        const Catch::AssertionResult &result = stats.assertionResult;
#if CATCH_VERSION_MAJOR > 3 || (CATCH_VERSION_MAJOR == 3 && CATCH_VERSION_MINOR >= 3)
        is_skipped |= result.getResultType() == Catch::ResultWas::ExplicitSkip;
#endif
        if (!result.isOk() && !is_skipped) {
            bool is_thrown = result.getResultType() == Catch::ResultWas::ThrewException;
            bool is_crash = result.getResultType() == Catch::ResultWas::FatalErrorCondition;
            std::string text = result.hasExpression() ? result.getExpressionInMacro() : "";
            if (result.hasExpandedExpression()) text += ", which is " + result.getExpandedExpression();
            if (is_thrown) text += ": an exception was thrown";
            if (result.getResultType() == Catch::ResultWas::DidntThrowException) text += ": nothing was thrown";
            for (const Catch::MessageInfo &info : stats.infoMessages) text += (text.empty() ? "" : ": ") + info.message;
            gj::report.failed(result.getSourceInfo().file, result.getSourceInfo().line, text, is_thrown || is_crash);
        }
        return AssertionEnded(true);
    }

    void testCaseEnded(const Catch::TestCaseStats &) override { gj::report.ended(is_skipped); }
};

CATCH_REGISTER_LISTENER(GjListener)

static std::string escaped(const std::string &name) {
    std::string text;
    for (char letter : name) text += strchr("\\,[]*~\"", letter) ? std::string{'\\', letter} : std::string{letter};
    return text;
}

static void run(Catch::Session &session, const std::string &tests) {
    const char *arguments[] = {"tests", "--out", "/dev/null", "--order", "decl", "--rng-seed", "1"};
    session.useConfigData(Catch::ConfigData());
    session.applyCommandLine(sizeof arguments / sizeof *arguments, arguments);
    Catch::ConfigData data = session.configData();
    data.testsOrTags.push_back(tests);
    session.useConfigData(data);
    session.run();
}

int main() {
    Catch::Session session;
    std::string wanted;
    for (const std::string &name : gj::report.wanted) wanted += (wanted.empty() ? "" : ",") + escaped(name);
    run(session, "[gj-planted]");
    run(session, wanted.empty() ? "~[gj-planted]~[.]" : wanted);
    gj::report.send({"done"});
    return 0;
}
