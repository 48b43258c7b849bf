// Finds the files that a node names, and makes graphs of the presets among them.
#pragma once

#include "core/compile/binding.h"

namespace texkiln::compile {

class FileOpener final : public nodes::Opener {
public:
    FileOpener(const Binding& binding, GraphNode& node) : binding_(binding), node_(node) {}

    std::filesystem::path input(const nodes::Text& file) override;
    int include(const nodes::Text& from, const nodes::Settings& params) override;

private:
    Graph graph_of(const preset::Found& found, const nodes::Settings& params);
    void check_lineage(const preset::Found& found, const Span& where) const;
    void set_param(const preset::Json& given, preset::Preset& inner);

    const Binding& binding_;
    GraphNode& node_;
};

}  // namespace texkiln::compile
