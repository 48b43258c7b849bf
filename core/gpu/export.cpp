#include "core/gpu/export.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "core/gpu/shader_lanes.h"
#include "core/gpu/translator.h"
#include "core/ir/host.h"

namespace texkiln::gpu {
namespace {

constexpr std::string_view glsl_preamble = R"(#ifndef TK_PRECISE
#if __VERSION__ >= 400
#define TK_PRECISE precise
#else
#define TK_PRECISE highp
#endif
#endif

)";

/// Printable ASCII without the backslash, which would join the next line to a comment.
std::string comment(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' ' || c > '~' || c == '\\'; }, ' ');
    text.erase(text.find_last_not_of(' ') + 1);
    return fmt::format("//{}{}\n", text.empty() ? "" : " ", text);
}

/// Makes distinct identifiers, without the double underscores that GLSL reserves.
class Names {
public:
    std::string claim(std::string_view wanted) {
        std::string name;
        for (const char c : wanted.substr(0, 200)) {
            if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
                name += c;
            } else if (!name.ends_with('_')) {
                name += '_';
            }
        }
        while (!taken_.insert(name).second) name += 'x';
        return name;
    }

private:
    std::set<std::string> taken_;
};

class Printer {
public:
    Printer(const Exported& exported, Language language)
        : exported_(exported),
          language_(language),
          dialect_(language == Language::glsl ? portable_glsl : hlsl),
          prefix_(Names().claim("tk_" + exported.name + "_")),
          translator_(exported.program, dialect_, "tkp" + prefix_.substr(2)) {
        for (const ExportedArgument& argument : exported.arguments) {
            const std::string name =
                names_.claim(argument.fallback.empty() ? argument.name : "param_" + argument.name);
            argument_names_.push_back(name);
            for (int i = 0; i < argument.size; ++i) {
                parts_.push_back(argument.size == 1 ? name : fmt::format("{}.{}", name, "xyzw"[i]));
            }
        }
    }

    std::string print() {
        std::string functions;
        for (const ExportedFunction& function : exported_.functions)
            functions += print_function(function);
        functions.pop_back();
        return heading() + std::string(language_ == Language::glsl ? glsl_preamble : "") +
               tables() + translator_.functions() + functions;
    }

private:
    std::string type(int size) const {
        return size == 1 ? "float" : fmt::format("{}{}", dialect_.vector, size);
    }

    std::string fallback(const ExportedArgument& argument) const {
        std::vector<std::string> parts;
        std::ranges::transform(argument.fallback, std::back_inserter(parts), float_literal);
        return argument.size == 1
                   ? parts[0]
                   : fmt::format("{}({})", type(argument.size), fmt::join(parts, ", "));
    }

    std::string heading() const {
        std::string text;
        for (const std::string& remark : exported_.remarks) text += comment(remark);
        text += comment("");
        for (std::size_t i = 0; i < argument_names_.size(); ++i) {
            const ExportedArgument& argument = exported_.arguments[i];
            text += comment(fmt::format("  {} {}{}  {}", type(argument.size), argument_names_[i],
                                        argument.fallback.empty() ? "" : " = " + fallback(argument),
                                        argument.remark));
        }
        return text + "\n";
    }

    /// A constant array, or nothing if there are no items.
    std::string array(std::string_view item_type, const std::string& name,
                      const std::vector<std::string>& items, std::size_t per_line) const {
        if (items.empty()) return "";
        std::string text =
            language_ == Language::glsl
                ? fmt::format("const {0} {1}[{2}] = {0}[](", item_type, name, items.size())
                : fmt::format("static const {} {}[{}] = {{", item_type, name, items.size());
        for (std::size_t i = 0; i < items.size(); ++i)
            text += (i % per_line == 0 ? "\n    " : " ") + items[i] + ",";
        text.back() = language_ == Language::glsl ? ')' : '}';
        return text + ";\n\n";
    }

    std::string tables() const {
        const ir::Program& program = exported_.program;
        std::vector<std::string> rows;
        for (const TableRow& row : translator_.table().fill(ir::uniform_values(program, {}))) {
            rows.push_back(fmt::format("{}(0x{:08X}u)", dialect_.words, fmt::join(row, "u, 0x")));
        }
        std::vector<std::string> entries;
        std::ranges::transform(all_entries(program), std::back_inserter(entries), float_literal);
        return array(dialect_.words, translator_.table_name(), rows, 1) +
               array("float", translator_.entries_name(), entries, 8);
    }

    std::string body(const ExportedFunction& function) {
        const ir::Program& program = exported_.program;
        const auto results =
            std::span(program.results).subspan(function.first_result, function.size);
        Listing listing(dialect_);
        translator_.begin([&](ir::Id id) {
            return named<Float>(parts_[static_cast<std::size_t>(program.code[id].number)]).term;
        });
        const std::vector<bool> needed = program.needed_for(results);
        for (ir::Id id = 0; id < program.code.size(); ++id) {
            if (needed[id] && program.code[id].arity > 0) translator_.translate(id);
        }
        std::vector<Term> values;
        for (const ir::Id result : results) values.push_back(translator_.value(result));
        listing.statement(fmt::format("return {}({});", type(function.size),
                                      fmt::join(std::vector(values.size(), '$'), ", ")),
                          values);
        return listing.print();
    }

    /// The function, and an overload that supplies the params' defaults.
    std::string print_function(const ExportedFunction& function) {
        std::vector<std::string> all;
        std::vector<std::string> required;
        std::vector<std::string> passed;
        for (std::size_t i = 0; i < argument_names_.size(); ++i) {
            const ExportedArgument& argument = exported_.arguments[i];
            all.push_back(fmt::format("{} {}", type(argument.size), argument_names_[i]));
            if (argument.fallback.empty()) required.push_back(all.back());
            passed.push_back(argument.fallback.empty() ? argument_names_[i] : fallback(argument));
        }
        const std::string name = names_.claim(prefix_ + function.name);
        const std::string start = fmt::format("{} {}", type(function.size), name);
        std::string text = fmt::format("{}{}({}) {{\n{}}}\n\n", comment(function.remark), start,
                                       fmt::join(all, ", "), body(function));
        if (required.size() == all.size()) return text;
        return text + fmt::format("{}({}) {{\n    return {}({});\n}}\n\n", start,
                                  fmt::join(required, ", "), name, fmt::join(passed, ", "));
    }

    const Exported& exported_;
    Language language_;
    const Dialect& dialect_;
    std::string prefix_;
    Translator translator_;
    Names names_;
    std::vector<std::string> argument_names_;
    std::vector<std::string> parts_;
};

}  // namespace

std::string print_shader(const Exported& exported, Language language) {
    return Printer(exported, language).print();
}

}  // namespace texkiln::gpu
