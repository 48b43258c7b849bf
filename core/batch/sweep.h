// The product of lists of values, which turns one entry of a manifest into many jobs.
#pragma once

#include <string>
#include <vector>

#include "core/preset/json.h"

namespace texkiln::batch {

/// A value as the command line would have it. An array's items get `separator` between them.
std::string spelling(const preset::Json& value, char separator = ',');

struct SweptValue {
    std::string name;  ///< "seed", or a param's.
    std::string text;
    Span where;
};

class Sweep {
public:
    /// With one combination, of nothing.
    Sweep() = default;

    /// Throws an Error if it is malformed. The JSON must outlive it.
    explicit Sweep(const preset::Json& json);

    /// The number of combinations, which may be beyond any integer.
    double size() const;

    /// The last list changes fastest.
    std::vector<SweptValue> at(std::size_t index) const;

private:
    struct List {
        const preset::Json* json;  ///< An array, or else a range.
        double size;
        double from;
        double step;
    };

    static List read_list(const preset::Json& json);

    std::vector<List> lists_;
};

}  // namespace texkiln::batch
