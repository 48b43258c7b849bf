#include "tests/support/random_examples.h"

#include <algorithm>
#include <random>
#include <stdexcept>

#include "core/nodes/catalogue.h"
#include "tests/support/evaluate.h"

namespace texkiln::test {
namespace {

constexpr char veil = '@';  ///< Stands where the unoptimised preset adds a zero.

class GraphMaker {
public:
    explicit GraphMaker(int seed) : chance_(seed) {
        settings_ = fmt::format(R"("size": [67, 37], "seed": {}, "tile": {})", seed, flip());
        settings_ += pick({"", "", R"(, "origin": [3.25, -1.5])", R"(, "grid": "corners")",
                           R"(, "extent": 2)", R"(, "samples": 2)", R"(, "frames": 2)"});
        nodes_ = R"j("n0": {"type": "perlin", "frequency": 3, "at": "p@"})j";
    }

    const nodes::NodeType& any_type() {
        return nodes::catalogue()[below(nodes::catalogue().size())];
    }

    /// Tries inputs until their types suit the node, and the graph stays small.
    void add(const nodes::NodeType& type) {
        for (int attempt = 0; attempt < 100; ++attempt) {
            // The first tries read any earlier node, and the later ones only the cheapest.
            readable_ = attempt < 20 ? count_ : 1;
            const std::string more = fmt::format(
                R"j({0}, "m{1}": {2}, "n{1}": "saturate(m{1}.x)")j", nodes_, count_, node(type));
            if (!is_sound(preset_of(settings_, more, fmt::format("n{}", count_)))) continue;
            nodes_ = more;
            readable_ = ++count_;
            return;
        }
        throw std::logic_error(fmt::format("no inputs were found for '{}'", type.name));
    }

    RandomGraph finish() {
        const std::string text = preset_of(
            settings_, nodes_,
            fmt::format("vec3(n{}, n{}, saturate({}))", count_ - 1, count_ - 2, expression(2)));
        return {plain(text), veiled(text)};
    }

private:
    // The standard fixes what the engine gives, but not what a distribution makes of it.
    std::size_t below(std::size_t count) { return chance_() % count; }
    bool flip() { return below(2) == 0; }
    std::string pick(const std::vector<std::string_view>& items) {
        return std::string(items[below(items.size())]);
    }

    static std::string plain(std::string text) {
        std::erase(text, veil);
        return text;
    }

    static std::string veiled(const std::string& text) {
        std::string result;
        for (const char c : text) {
            // Without abs the zero would be a position, and make one of the sum, which rounds
            // otherwise.
            result += c == veil ? fmt::format(" + 0 * abs(p.x + p.y + {})", result.size())
                                : std::string(1, c);
        }
        return result;
    }

    static bool is_sound(const std::string& text) {
        constexpr std::size_t most_instructions = 1500;
        try {
            return compile_text(plain(text)).program.code.size() < most_instructions;
        } catch (const Error&) {
            return false;
        }
    }

    /// A float that is never far from [0, 1].
    std::string expression(int depth) {
        const std::string earlier = fmt::format("(n{}@)", below(readable_));
        if (depth == 0) return pick({earlier, earlier, "(uv.x@)", "(uv.y@)", "(0.375@)", "(1@)"});
        const std::string form = pick({"({0} * {1})", "mix({0}, {1}, 0.25@)", "abs({0} - {1})",
                                       "max({0}, {1})", "sin({0} + {1})", "({0} / (1 + {1} * {1}))",
                                       "smoothstep(-1, 2, {0} + {1})", "pow(0.5@, {0} + {1})"});
        const std::string first = expression(depth - 1);
        return fmt::format(fmt::runtime(form), first, expression(depth - 1));
    }

    /// It always reads the newest node that it may, so that graphs are deep.
    std::string field(const std::string& form) {
        const std::string newest = fmt::format("(n{}@)", readable_ - 1);
        return '"' + fmt::format(fmt::runtime(form), newest, expression(1)) + '"';
    }

    /// Empty to leave it out.
    std::string value_for(const nodes::Input& input, const std::string& form) {
        if (const auto* choice = std::get_if<nodes::Choice>(&input.target)) {
            return '"' + pick(choice->names) + '"';
        }
        if (std::holds_alternative<bool*>(input.target)) return fmt::to_string(flip());
        if (std::holds_alternative<nodes::List*>(input.target)) return "[0.25, 1, 0.5]";
        if (std::holds_alternative<std::vector<nodes::Stop>*>(input.target))
            return "[[0, 0.125], [0.5, 0.75], [1, 0.5]]";
        if (input.name == "file") return "\"" TEXKILN_SOURCE_DIR "/tests/data/swatch.pgm\"";
        if (input.name == "from") return R"("noise")";
        if (input.required) return field(form);
        if (input.name == "at") return pick({R"("p@")", R"("p.yx@")", R"("p + 0.125 * n0@")"});
        if (input.name == "seed" || input.name == "octaves") return fmt::to_string(1 + below(3));
        if (input.name == "frequency") return pick({"2", "3", "[4, 6]"});
        if (below(3) != 0) return {};

        // The default, or a little less.
        if (const auto* number = std::get_if<double*>(&input.target)) {
            return input.range->whole ? "" : fmt::to_string(**number * 0.75);
        }
        const auto* given = std::get_if<nodes::Field*>(&input.target);
        if (given == nullptr || !(*given)->expression) return {};
        return fmt::format(R"j("{} * (1 - 0.25 * saturate({}))")j", (*given)->expression->number,
                           expression(0));
    }

    std::string node(const nodes::NodeType& type) {
        const std::unique_ptr<nodes::Node> defaults = type.make();
        nodes::Schema schema;
        defaults->describe(schema);
        // Of its required fields.
        const std::string form = pick({"{0}", "{0}", "{0}", "mix({0}, {1}, 0.3)",
                                       "color({0}, {1}, 0.3)", "normalize(vec3({0}, {1}, 1))"});
        std::string text = fmt::format(R"({{"type": "{}")", type.name);
        for (const nodes::Input& input : schema.inputs()) {
            const std::string value = value_for(input, form);
            if (!value.empty()) text += fmt::format(R"(, "{}": {})", input.name, value);
        }
        return text + "}";
    }

    std::mt19937 chance_;
    std::string settings_;
    std::string nodes_;  ///< Each node "m" has a float "n" in [0, 1] for others to read.
    int count_ = 1;
    int readable_ = 1;
};

}  // namespace

int seeds_for_every_node() {
    return static_cast<int>(nodes::catalogue().size());
}

RandomGraph random_graph(int seed) {
    GraphMaker maker(seed);
    for (int i = 0; i < 3; ++i) maker.add(maker.any_type());
    maker.add(nodes::catalogue()[seed % seeds_for_every_node()]);
    return maker.finish();
}

}  // namespace texkiln::test
