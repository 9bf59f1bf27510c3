// Reads a request, reports each test, and holds it to its limits. See harnesses/unit_tests.py.
#include <signal.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <string>
#include <vector>

namespace gj {

class Report {
public:
    std::vector<std::string> wanted;

    Report() : events(dup(1)), token(read_line()), cpu_ms(read_number()), wall_ms(read_number()), start_ms(read_number()) {
        for (long count = read_number(); count > 0; count--) read_line();
        for (long count = read_number(); count > 0; count--) wanted.push_back(read_line());
        read_line();
        setvbuf(stdout, nullptr, _IOLBF, BUFSIZ); // so that a crash loses none of it
        set_timers(start_ms);
    }

    void started(const std::string &key, const std::string &name, const std::string &parameters, const char *file) {
        is_planted = key.find("GjPlanted") == 0;
        status = "pass";
        message = report = "";
        if (!is_planted) send({"start", key, name, parameters, base_name(file), "", ""});
        set_timers(0);
        began = clock();
    }

    void failed(const char *file, long line, const std::string &text, bool is_error) {
        std::string placed = file ? base_name(file) + ":" + std::to_string(line) + ": " + text : text;
        if (message.empty()) {
            status = is_error ? "error" : "fail";
            message = placed;
        }
        if (report.size() < 8000) report += placed + "\n";
    }

    void ended(bool is_skipped) {
        long used_ms = (clock() - began) / (CLOCKS_PER_SEC / 1000);
        set_timers(start_ms);
        if (!is_planted) {
            send({"end", is_skipped && message.empty() ? "skip" : status, std::to_string(used_ms), "", message, report});
        } else if (message.empty()) {
            send({"tampered"});
            _exit(0);
        }
    }

    void send(const std::vector<std::string> &fields) {
        std::string line = "\n" + token;
        for (const std::string &field : fields) {
            line += '\t';
            for (char letter : field) line += letter == '\\' ? "\\\\" : letter == '\t' ? "\\t" : letter == '\n' ? "\\n" : std::string(1, letter);
        }
        line += '\n';
        std::cout.flush();
        fflush(stdout);
        for (ssize_t done = 0, more = 0; done < (ssize_t)line.size(); done += more)
            if ((more = write(events, line.data() + done, line.size() - done)) <= 0) _exit(1);
    }

private:
    int events;
    std::string token, status, message, report;
    long cpu_ms, wall_ms, start_ms;
    clock_t began = 0;
    bool is_planted = false;

    static std::string base_name(const char *path) { return strrchr(path, '/') ? strrchr(path, '/') + 1 : path; }

    static std::string read_line() {
        std::string line;
        for (int letter; (letter = getchar()) != '\n' && letter != EOF;)
            line += letter != '\\' ? letter : getchar() == 'n' ? '\n' : '\\';
        return line;
    }

    static long read_number() { return atol(read_line().c_str()); }

    // Either ends the process, so no `catch` can stop it.
    void set_timers(long more_ms) {
        for (int timer : {ITIMER_PROF, ITIMER_REAL}) {
            long ms = more_ms + (timer == ITIMER_PROF ? cpu_ms : wall_ms);
            itimerval once = {{0, 0}, {ms / 1000, ms % 1000 * 1000}};
            signal(timer == ITIMER_PROF ? SIGPROF : SIGALRM, SIG_DFL);
            setitimer(timer, &once, nullptr);
        }
    }
};

// It is made before the program's own variables, whose constructors may read the input, or never end.
static Report report __attribute__((init_priority(101)));

} // namespace gj
