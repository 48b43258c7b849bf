// Runs the real executable, as a script would.
#pragma once

#include <string>
#include <vector>

#include "tests/image/decode.h"
#include "tests/image/scratch_folder.h"

namespace texkiln::test {

struct Outcome {
    int status;
    std::string out;
    std::string err;
};

/// An empty working folder, with texkiln on the path and no display.
class Workspace : public ScratchFolder {
public:
    void write(const std::string& name, const std::string& text) const;
    std::string read(const std::string& name) const { return read_file(path() / name); }
    Decoded image(const std::string& name) const { return decode(path() / name); }

    /// Runs a line of bash.
    Outcome run(const std::string& command) const;

    /// Runs a line that must succeed and say nothing on standard error. Returns its output.
    std::string ok(const std::string& command) const;

    /// Runs a line that must fail, with `message` somewhere on standard error.
    void check_refused(const std::string& command, const std::string& message) const;

    /// The most memory that one program has resident. Its output is thrown away.
    long peak_bytes(const std::string& command) const;
};

inline bool mentions(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

/// Little-endian floats.
std::vector<float> floats_in(const std::string& bytes);

}  // namespace texkiln::test
