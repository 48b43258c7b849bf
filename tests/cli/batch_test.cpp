#include <doctest/doctest.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/support/command.h"

using namespace texkiln::test;

namespace {

constexpr const char* grain = R"({"size": 16, "outputs": {"o": "n * k + v.x"},
    "params": {"k": 1, "v": [0, 0], "word": {"text": "oak"}},
    "nodes": {"n": {"type": "perlin", "evolve": 1}}})";

/// Has a preset, in a folder other than the working one.
struct Project : Workspace {
    Project() {
        ok("mkdir 'a {b}'");
        write("a {b}/grain.json", grain);
    }

    void jobs(const std::string& list) const {
        write("a {b}/m.json", "{\"jobs\": [" + list + "]}");
    }

    static std::string batch(const std::string& options = "") {
        return "texkiln batch 'a {b}/m.json' " + options;
    }

    /// The names of the files that a run renders.
    std::string rendered(const std::string& options = "") const {
        std::string names;
        const auto report = nlohmann::json::parse(ok(batch("--json " + options)));
        for (const nlohmann::json& job : report["jobs"]) {
            for (const nlohmann::json& file : job["files"]) {
                if (file["status"] != "rendered") continue;
                names +=
                    std::filesystem::path(file["path"].get<std::string>()).stem().string() + " ";
            }
        }
        return names;
    }
};

constexpr const char* mixed_jobs = R"(
    {"preset": "grain.json", "out": "s{seed}.png", "sweep": {"seed": {"from": 1, "to": 4}}},
    {"preset": "grain.json", "out": "f.png", "frames": 3, "size": [8, 8, 2]},
    {"preset": "grain.json", "out": "whole.npy", "frames": 3})";

constexpr const char* same_files = "diff -r -x .texkiln-ledger ";

}  // namespace

TEST_CASE_FIXTURE(Project, "batch: a job gives the bytes that render gives with the same options") {
    jobs(R"({"preset": "grain.json", "out": "o/a.png", "size": [24, 12], "seed": 4.0, "depth": 16,
             "crop": [1, 2, 9, 5], "origin": "3,0.5", "set": {"k": "1/2", "v": [0.25, 0]}, "threads": 1},
            {"preset": "marble", "out": "o/", "size": 8, "output": ["albedo", "height"], "format": "npy"},
            {"preset": "grain.json", "frames": 4, "atlas": [2, 2], "mips": false, "depfile": "g.d"})");
    CHECK(ok(batch()).empty());
    ok("texkiln render a*/grain.json -o o/a.png --size 24x12 --seed 4 --depth 16 --crop 1,2,9,5 "
       "--origin 3,0.5 --set k=1/2 --set v=0.25,0 && "
       "texkiln render marble -o o/ --size 8 --output albedo --output height --format npy && "
       "texkiln render a*/grain.json --frames 4 --atlas 2x2");
    ok(std::string(same_files) + "o a*/o && cmp grain.png a*/grain.png");
    CHECK(read("a {b}/g.d").starts_with(R"(a\ {b}/grain.png: a\ {b}/grain.json)"));
}

TEST_CASE_FIXTURE(Project, "batch: a sweep is the product of its lists") {
    jobs(R"({"preset": "grain.json", "out": "{word}_{k}.png",
             "sweep": {"word": ["x", "y"], "k": {"from": 0.3, "to": -0.1, "step": -0.1}}},
            {"preset": "grain.json", "out": "{seed}_{v}.png", "seed": 1,
             "sweep": {"seed": {"from": 4294967294, "to": 4294967295}, "v": [[1, 2]]}})");
    CHECK(ok(batch("--dry-run --out-dir o | tr '\\n' ' '")) ==
          "o/x_0.3.png o/x_0.2.png o/x_0.1.png o/x_0.png o/x_-0.1.png "
          "o/y_0.3.png o/y_0.2.png o/y_0.1.png o/y_0.png o/y_-0.1.png "
          "o/4294967294_1_2.png o/4294967295_1_2.png ");
    CHECK(names().size() == 1);
}

TEST_CASE_FIXTURE(Project, "batch: only what has changed in content is done again") {
    const auto with = [&](const std::string& more) {
        jobs(R"({"preset": "noise", "size": 8, "out": "n.png"},
                {"preset": "grain.json", "out": "{frame}.png", "frames": 3)" +
             more + "}");
    };
    const std::string frames = "0000 0001 0002 ";
    with(R"(, "set": {"k": 0.5, "v": [0, 0]})");
    CHECK(rendered("--out-dir o") == "n " + frames);
    const std::string stamps = ok("stat -c '%i %z' o/*");
    ok("touch a*/*");
    with(R"(, "threads": 1, "set": {"v": [0, 0], "k": 0.50})");
    CHECK(rendered("--out-dir o").empty());
    CHECK(ok("stat -c '%i %z' o/*") == stamps);

    ok("cp -r o moved && cp -r o whole");
    CHECK(rendered("--out-dir moved").empty());
    ok("rm o/0000.png; printf X | dd of=o/0002.png seek=50 bs=1 conv=notrunc status=none; "
       "touch -r whole/0002.png o/0002.png");
    CHECK(rendered("--out-dir o") == "0000 0002 ");
    ok(std::string(same_files) + "o whole");

    with("");
    CHECK(rendered("--out-dir o") == frames);
    ok("sed -i s/perlin/worley/ a*/grain.json");
    CHECK(rendered("--out-dir o") == frames);
    CHECK(rendered("--out-dir o --force") == "n " + frames);
    ok("truncate -s 10 o/.texkiln-ledger");
    CHECK(rendered("--out-dir o") == "n " + frames);
    CHECK(rendered("--out-dir o").empty());
}

TEST_CASE_FIXTURE(Project, "batch: included presets and images count as inputs") {
    write("a {b}/user.json", R"({"size": 8, "outputs": {"o": "g"},
        "nodes": {"g": {"type": "preset", "from": "grain.json"}}})");
    write("photo.json", R"({"size": 8, "params": {"file": {"text": "none"}}, "outputs": {"o": "i"},
        "nodes": {"i": {"type": "image", "file": "{file}"}}})");
    jobs(R"({"preset": "user.json"}, {"preset": "../photo.json", "set": {"file": "in.png"}})");
    ok("texkiln render noise --size 8 -o 'a {{b}/in.png'");
    CHECK(rendered() == "user photo ");
    ok("sed -i s/perlin/worley/ a*/grain.json");
    CHECK(rendered() == "user ");
    ok("texkiln render noise --size 8 --seed 1 -o 'a {{b}/in.png'");
    CHECK(rendered("--depfile all.d") == "photo ");
    for (const char* name : {"m.json:", "user.json:", "grain.json:", "photo.json:", "in.png:"}) {
        CHECK(mentions(read("all.d"), name));
    }
}

TEST_CASE_FIXTURE(Project, "batch: the ledger does not grow without end") {
    jobs(R"({"preset": "grain.json", "out": "{frame}.png", "frames": 50})");
    ok("for i in {1..10}; do " + batch("--force --out-dir o") + "; done");
    CHECK(std::stoi(ok("wc -l < o/.texkiln-ledger")) < 400);
    CHECK(rendered("--out-dir o").empty());
}

TEST_CASE_FIXTURE(Project, "batch: shards take turns, and together equal the whole") {
    jobs(mixed_jobs);
    ok(batch("--out-dir whole"));
    CHECK(rendered("--out-dir o --shard 2/3") == "s2 f_0000_0000 f_0001_0001 whole ");
    CHECK(rendered("--out-dir o --shard 3/3") == "s3 f_0000_0001 f_0002_0000 ");
    CHECK(rendered("--out-dir o --shard 1/3") == "s1 s4 f_0001_0000 f_0002_0001 ");
    ok(std::string(same_files) + "o whole");
    CHECK(rendered("--out-dir o").empty());
    CHECK(rendered("--out-dir none --shard 50/50").empty());
    for (const char* shard : {"0/3", "4/3", "2", "1.5/3"}) {
        CHECK(run(batch("--shard ") + shard).status == 2);
    }
}

TEST_CASE_FIXTURE(Project, "batch: shards on the GPU equal the whole") {
    if (run("texkiln devices").status != 0) {
        MESSAGE("skipped: there is no GPU");
        return;
    }
    jobs(mixed_jobs);
    ok(batch("--backend gpu --out-dir whole"));
    for (const char* shard : {"1/2", "2/2"})
        ok(batch("--backend gpu --out-dir o --shard ") + shard);
    ok(std::string(same_files) + "o whole");
}

TEST_CASE_FIXTURE(Project, "batch: processes that share a folder do each job once") {
    jobs(
        R"({"preset": "grain.json", "size": 128, "out": "{seed}.png", "sweep": {"seed": {"from": 1, "to": 300}}})");
    ok("for i in 1 2 3; do " + batch("--out-dir o --json") + " > $i & done; wait; " +
       batch("--out-dir whole"));
    int total = 0;
    for (const char* name : {"1", "2", "3"}) {
        const auto report = nlohmann::json::parse(read(name));
        CHECK(report["rendered"].get<int>() + report["up_to_date"].get<int>() == 300);
        total += report["rendered"].get<int>();
    }
    CHECK(total == 300);
    ok(std::string(same_files) + "o whole");
}

TEST_CASE_FIXTURE(Project,
                  "batch: one that is killed resumes in mid-animation, and leaves nothing behind") {
    jobs(R"({"preset": "grain.json", "size": 512, "out": "{frame}.png", "frames": 200})");
    ok(batch("--out-dir whole"));
    for (const std::string signal : {"KILL", "TERM"}) {
        CAPTURE(signal);
        // It is stopped first, to see that it is in the middle of a file.
        const Outcome killed =
            run(fmt::format("rm -rf o; {} & until [ -e o/0002.png ] && kill -STOP $! && ls "
                            "o/.*.tmp; do kill -CONT $! || break; done; "
                            "kill -{} $!; kill -CONT $!; wait $!",
                            batch("--out-dir o"), signal));
        CHECK(killed.status > 128);
        if (signal == "TERM") CHECK(run("ls o/.*.tmp").status != 0);
        const std::string rest = rendered("--out-dir o");
        CHECK(!mentions(rest, "0001"));
        CHECK(mentions(rest, "0199"));
        ok(std::string(same_files) + "o whole");
    }
}

TEST_CASE_FIXTURE(Project, "batch: a bad job is reported where it stands, and the others run") {
    write("a {b}/nan.json", R"j({"size": 4, "outputs": {"o": "sqrt(-p.x)"}})j");
    const std::vector<std::pair<std::string, std::string>> cases = {
        {R"({"preset": "grain.json", "sise": 4})",
         "m.json:2:26: error: a job has no option 'sise'"},
        {R"({"preset": "grain.json", "size": 0})", "m.json:2:34: error: 'size' must be a whole"},
        {R"({"preset": "grain.json", "set": {"k": "1 +"}})",
         "m.json:2:34: error: expected a value"},
        {R"({"preset": "grain.json", "sweep": {"kk": [1]}})",
         "m.json:2:43: error: the preset has no param 'kk'"},
        {R"({"preset": "grain.json", "sweep": {"k": []}})", "the list is empty"},
        {R"({"preset": "grain.json", "sweep": {"k": {"from": 2, "to": 1}}})",
         "never lead from 2 to 1"},
        {R"({"preset": "grain.json", "sweep": {"k": {"from": 0.1, "to": 0.9}}})", "needs a 'step'"},
        {R"({"preset": "grain.json", "mips": 1})", "'mips' must be true or false"},
        {R"({"preset": "grain.json", "json": true})", "give --json on the command line"},
        {R"({"preset": "grain.json", "device": 0})", "the CPU back end has no devices"},
        {R"({"preset": "grain.json", "out": "-"})", "this is a stream"},
        {R"({"preset": "grain.json", "out": "{word}/a.png", "set": {"word": ".."}})",
         "cannot be part of a file's name"},
        {R"({"preset": "grain.json", "out": "/dev/null/a.png"})", "Not a directory"},
        {R"({"preset": "gone.json"})", "m.json:2:12: error: there is no file"},
        {R"({"preset": "nan.json"})", "m.json:2:1: error: job 1 failed"},
        {R"({"size": 4})", "a job needs a 'preset'"},
        {"4", "must be an object"},
    };
    for (const auto& entry : cases) {
        jobs("\n" + entry.first + R"(, {"preset": "grain.json", "out": "good.png"})");
        const Outcome outcome = run("rm -rf o; " + batch("--out-dir o --json --depfile d"));
        INFO(entry.first, "\n", outcome.err);
        CHECK(outcome.status == 1);
        CHECK(mentions(outcome.err, entry.second));
        CHECK(mentions(outcome.err, "1 of 2 jobs failed"));
        CHECK(nlohmann::json::parse(outcome.out)["jobs"][0]["status"] == "failed");
        CHECK(ok("ls o") == "good.png\n");
        CHECK(names() == std::vector<std::string>{"a {b}", "o"});
    }
}

TEST_CASE_FIXTURE(Project, "batch: collisions and excess are refused before any work") {
    ok("cd a*; ln -s . here; ln -s x.png link.png");
    const std::string first = R"({"preset": "grain.json", "out": "x.png"}, )";
    const std::vector<std::pair<std::string, std::string>> cases = {
        {R"({"preset": "noise", "out": "new/../x.png"})", "job 1 and job 2 would both write"},
        {R"({"preset": "noise", "out": "here/link.png"})", "would both write"},
        {R"({"preset": "noise", "depfile": "x.png"})", "would both write"},
        {R"({"preset": "noise", "sweep": {"seed": [1, 2]}})", "job 2 (seed=1) and job 3 (seed=2)"},
        {R"({"preset": "noise", "out": "grain.json", "format": "png"})", "which this batch reads"},
        {R"({"preset": "noise", "out": "m.json", "format": "png"})", "which this batch reads"},
        {R"({"preset": "noise", "sweep": {"seed": {"from": 0, "to": 4e9}}})",
         "a batch may have 1000000"},
        {R"({"preset": "noise", "size": [1, 1, 2000], "frames": 1000})", "batch may write 2000000"},
        {R"({"preset": "noise"},)", "a trailing comma"},
    };
    for (const auto& entry : cases) {
        jobs(first + entry.first);
        const Outcome outcome = run(batch("--shard 1/2"));
        INFO(entry.first, "\n", outcome.err);
        CHECK(outcome.status == 1);
        CHECK(mentions(outcome.err, entry.second));
        CHECK(ok("ls -A a*") == "grain.json\nhere\nlink.png\nm.json\n");
    }
}

TEST_CASE("batch: a shard's depfile replaces no other shard's file") {
    const Workspace here;
    here.write("m.json",
               R"({"jobs": [{"preset": "asin", "out": "{seed}.png", "sweep": {"seed": [1, 2]}}]})");
    here.check_refused("texkiln batch m.json --shard 1/2 --depfile 2.png", "would replace '2.png'");
}

TEST_CASE_FIXTURE(Project, "batch: a manifest as people save it is the same batch") {
    jobs(mixed_jobs);
    ok(batch());
    ok(R"(cd a*; (printf '\xef\xbb\xbf// Saved on Windows.\n'; sed 's/: 3/: 3.0/; s/$/\r/' m.json) > t; mv t m.json)");
    CHECK(rendered().empty());
    CHECK(mentions(ok("cd a*; texkiln batch - --json < m.json"), R"("up_to_date": 6)"));
}

TEST_CASE_FIXTURE(Project, "batch: a failed write keeps the earlier file, and is made good later") {
    jobs(
        R"({"preset": "noise", "size": 8, "out": "small.png"}, {"preset": "noise", "size": 512, "out": "big.png"})");
    ok("mkdir o; echo earlier > o/big.png");
    const Outcome outcome = run("ulimit -f 20; " + batch("--out-dir o"));
    CHECK(outcome.status == 1);
    CHECK(mentions(outcome.err, "cannot write 'o/big.png'"));
    CHECK(read("o/big.png") == "earlier\n");
    CHECK(ok("LC_ALL=C ls -A o") == ".texkiln-ledger\nbig.png\nsmall.png\n");
    CHECK(rendered("--out-dir o") == "big ");
    CHECK(run(batch("--out-dir o --json >/dev/full")).status == 1);
}
