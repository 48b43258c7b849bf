// texkiln nodes
#include <fmt/format.h>

#include "cli/commands.h"
#include "core/nodes/catalogue.h"
#include "core/nodes/reference.h"

namespace texkiln::cli {
namespace {

constexpr std::size_t page_width = 96;
constexpr std::size_t name_width = 18;

/// Prints `label`, and beside it `text`, broken at spaces to fit the page.
void print_entry(std::string_view label, std::string_view text, std::size_t indent = name_width) {
    while (!text.empty()) {
        const std::size_t room = page_width - indent;
        const std::string_view line =
            text.substr(0, text.size() > room ? text.rfind(' ', room) : room);
        fmt::print("{:<{}}{}\n", label, indent, line);
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        label = "";
    }
}

void print_type(const nodes::NodeType& type) {
    fmt::print("{}\n", type.name);
    print_entry("", type.doc, 2);
    fmt::print("\n");
    for (const nodes::InputReference& input : nodes::input_references(type)) {
        print_entry(fmt::format("  {}", input.name), input.doc);
        print_entry(
            "", fmt::format("Takes {}. {}.", input.takes,
                            input.fallback.empty() ? "Required" : "Default: " + input.fallback));
    }
    const std::vector<nodes::Result> results = nodes::results_of(type);
    if (!results.empty()) fmt::print("\nResults:\n");
    for (const nodes::Result& result : results) {
        print_entry(fmt::format("  .{}", result.name), result.doc);
    }
}

class Nodes final : public Command {
public:
    Description describe() override {
        return {"nodes",
                "List the types of node, or describe one",
                {{"TYPE", "", "The type to describe", &type_},
                 {"--markdown", "", "Print the reference as Markdown", &markdown_}},
                "  texkiln nodes worley"};
    }

    void run() override {
        std::span<const nodes::NodeType> types = nodes::catalogue();
        if (!type_.empty()) {
            const auto find = [&] { return &nodes::node_type_named(type_); };
            types = {located(Argument("nodes", type_).where, find), 1};
        }
        if (markdown_) return fmt::print("{}", nodes::markdown_reference(types));
        if (!type_.empty()) return print_type(types.front());
        for (const nodes::NodeType& type : types) print_entry(type.name, type.doc);
        fmt::print("\n'texkiln nodes TYPE' describes a node's inputs.\n");
    }

private:
    std::string type_;
    bool markdown_ = false;
};

}  // namespace

std::unique_ptr<Command> nodes_command() {
    return std::make_unique<Nodes>();
}

}  // namespace texkiln::cli
